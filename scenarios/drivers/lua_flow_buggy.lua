-- The Lua example driver loses a request when the restart button is mashed.
return {
  world = "../tutorial/puzzle.yaml",
  driver = "_lua/buggy.lua",
  runs = 20,
  expect = "lost_request",
  run = function(sim) sim:roam({ players = 2, duration = "2min" }) end,
}
