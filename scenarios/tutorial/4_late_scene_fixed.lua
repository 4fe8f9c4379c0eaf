-- The finding says how much earlier the volume has to start. This one starts 30 m earlier.
return {
  world = "valley.yaml",
  set = { ["volumes.near_forest.box.min"] = "[30, 0]" },
  run = function(sim)
    sim:join("ada", { at = { 10, 25 }, speed = 40 }):walk_to("forest")
  end,
}
