-- Boot reads the whole game, every hallway has a hitch, and the power cut loses a save that was done.
return {
  world = "naive.yaml",
  runs = 20,
  expect = { "hitch", "bad_save" },
  run = require "_story",
}
