-- A blocking load trades a late scene for a hitch: the frame stands still until the cave is there.
return {
  world = "worlds/rooms.yaml",
  set = { ["scenes.cave.blocking"] = true },
  expect = "hitch",
  run = function(sim)
    sim:join("p1")
    local before = sim:now()
    sim:need("cave")
    sim:wait_active("cave")
    local began = sim:now()
    sim:check(began - before <= 20000, "active in the frame that asked for it")
    sim:wait("1ms")
    sim:check(sim:now() - began > 510000, "which lasted as long as the read")
  end,
}
