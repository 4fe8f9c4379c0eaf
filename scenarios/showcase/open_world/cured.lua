-- Regions come up a slice a frame: objects, then the ground, then the bodies that stand on it.
local story = require "_story"

return {
  world = "cured.yaml",
  runs = 20,
  run = function(sim)
    story(sim)
    sim:roam({ players = 2, duration = "1min" })
  end,
}
