return {
  world = "worlds/fields.yaml",
  run = function(sim) sim:roam({ players = 1, duration = "1min" }) end,
}
