return {
  world = "worlds/lobby.yaml",
  faults = { read_error = 0.3, packet_loss = 0.05, fast_client = 0.3, slow_client = 0.3 },
  run = function(sim)
    sim:participant("fade", { ["transition.main"] = "500ms", ["restart.pre"] = "300ms" })
    sim:roam({ players = 3, remote = 2, duration = "1min" })
  end,
}
