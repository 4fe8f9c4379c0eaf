-- On a horse the 40 m before the forest take one second, and the forest needs a second and a half.
return {
  world = "valley.yaml",
  expect = "late_scene",
  run = function(sim)
    sim:join("ada", { at = { 10, 25 }, speed = 40 }):walk_to("forest")
  end,
}
