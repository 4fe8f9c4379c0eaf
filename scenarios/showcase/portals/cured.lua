-- Only the next worlds are loaded, colliders come a group a frame, and a save that is done is on the disk.
local story = require "_story"

return {
  world = "cured.yaml",
  runs = 20,
  run = function(sim)
    story(sim)
    sim:roam({ players = 1, duration = "1min" })
  end,
}
