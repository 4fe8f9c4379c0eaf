-- One level holds every puzzle: it does not fit, and a restart resets all five in one frame.
-- A component that never reports locks the game.
local story = require "_story"

return {
  world = "naive.yaml",
  runs = 20,
  faults = { silent = 0.02 },
  expect = { "out_of_memory", "hitch", "soft_lock" },
  run = function(sim)
    story(sim, function() return "garden" end)
  end,
}
