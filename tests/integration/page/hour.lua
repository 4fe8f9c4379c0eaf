-- The world is what grid.sh prints.
return {
  world = "grid.yaml",
  run = function(sim)
    sim:join("scout"):walk_to("s21_12")
    sim:roam { players = 4, duration = "1h", actions = "walk" }
  end,
}
