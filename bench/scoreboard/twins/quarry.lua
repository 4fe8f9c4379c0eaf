return {
  world = "worlds/quarry.yaml",
  run = function(sim) sim:roam({ players = 1, duration = "1min" }) end,
}
