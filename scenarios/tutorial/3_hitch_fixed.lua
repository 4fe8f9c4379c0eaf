-- The cure is to activate only what fits a time budget in each frame.
return {
  world = "valley.yaml",
  set = { ["streaming.activation"] = "{budget: 5ms}" },
  run = function(sim)
    sim:join("ada"):walk_to("forest")
  end,
}
