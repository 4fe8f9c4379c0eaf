-- No blocking load, and the guards on: nobody is dropped for loading, waited for in vain or left behind.
local story = require "_story"

return {
  world = "cured.yaml",
  runs = 20,
  faults = { packet_loss = 0.05, lag_spike = 0.02, partition = 0.005 },
  run = function(sim)
    sim:sometimes(story(sim), "the late joiner finds the gate open")
    sim:roam({ players = 4, duration = "1min" })
  end,
}
