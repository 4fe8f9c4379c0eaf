-- The frame that activates the cave is over budget only if its base is near the top of the spread.
return {
  world = "spread.yaml",
  run = function(sim)
    sim:wait("200ms")
    sim:need("cave")
  end,
}
