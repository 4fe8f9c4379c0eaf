-- Unity loads through one queue, which a scene held before activation blocks. The ship shows its two
-- sublevels together, so holding the first for the second would wait for ever. The guard lets it through.
return {
  world = "worlds/levels.yaml",
  set = { engine = "unity" },
  run = function(sim)
    sim:join("p1")
    sim:transition("ship")
    sim:wait_ready()
  end,
}
