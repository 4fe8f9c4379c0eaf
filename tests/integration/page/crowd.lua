return {
  world = "crowd.yaml",
  expect = "hitch",
  run = function(sim) sim:join("ada", { at = { 40, 10 } }):walk_to({ 60, 10 }) end,
}
