return {
  world = "worlds/harbour.yaml",
  faults = { read_error = 0.05, twice = 0.05, destroyed = 0.05 },
  run = function(sim)
    sim:participant("camera", { ["transition.main"] = "600ms", ["restart.pre"] = "600ms" })
    sim:participant("music", { ["transition.main"] = "2s", ["restart.pre"] = "2s" })
    sim:roam({ players = 1, duration = "1min" })
  end,
}
