-- Presses restart on each frame of a transition in turn. Every one ends ready.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    sim:participant("camera", { ["transition.main"] = "200ms", ["restart.pre"] = "100ms" })
    sim:join("p1")
    local frames, inside = 0, true
    while inside do
      sim:transition("dock")
      for _ = 1, frames do sim:wait("20ms") end
      inside = not sim:is_ready()
      sim:restart()
      sim:wait_ready()
      sim:transition("menu")
      sim:wait_ready()
      frames = frames + 1
    end
    sim:check(frames > 70, "the whole transition was covered")
  end,
}
