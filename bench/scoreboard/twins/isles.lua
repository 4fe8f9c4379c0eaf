return {
  world = "worlds/isles.yaml",
  run = function(sim)
    sim:roam({ players = 2, platforms = { "worlds/handheld.yaml" }, duration = "1min" })
  end,
}
