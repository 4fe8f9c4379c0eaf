return {
  world = "worlds/study.yaml",
  faults = { power_cut = 0.03, disk_full = 0.1 },
  run = function(sim) sim:roam({ players = 1, duration = "1min" }) end,
}
