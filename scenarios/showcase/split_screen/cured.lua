-- Generous volumes and hysteresis: every room is up before anyone enters, and a fight rereads none.
local story = require "_story"

return {
  world = "cured.yaml",
  runs = 20,
  run = function(sim)
    story(sim)
    sim:roam({ players = 2, duration = "1min" })
  end,
}
