-- Players walk into rooms that the disk is still reading, and a fight on a threshold rereads one.
return {
  world = "naive.yaml",
  runs = 20,
  expect = { "late_scene", "thrash" },
  run = require "_story",
}
