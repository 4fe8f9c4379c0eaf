-- A restart in three phases. In each, eight participants report in one frame, and so in any order.
return {
  world = "world.yaml",
  run = function(sim)
    local handlers = { ["restart.pre"] = "100ms", ["restart.main"] = "100ms", ["restart.post"] = "100ms" }
    for i = 1, 8 do sim:participant("part" .. i, handlers) end
    sim:wait_ready()
    local restart = sim:restart()
    sim:wait_ready()
    sim:check(restart:outcome() == "done", "the restart ended well")
  end,
}
