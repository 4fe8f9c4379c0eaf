-- The handheld is dropped while it loads, the host waits for a friend who has quit, and the late joiner
-- is told of the open gate before it has the keep.
return {
  world = "naive.yaml",
  runs = 20,
  expect = { "dropped_peer", "hitch", "departed_wait", "early_message" },
  run = require "_story",
}
