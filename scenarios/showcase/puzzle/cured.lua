-- A level for each puzzle. Now and then a component never reports, and the timeout frees the game.
local story = require "_story"

return {
  world = "cured.yaml",
  runs = 20,
  faults = { silent = 0.02 },
  run = function(sim)
    story(sim, function(puzzle) return puzzle end)
    sim:roam({ players = 1, duration = "1min" })
  end,
}
