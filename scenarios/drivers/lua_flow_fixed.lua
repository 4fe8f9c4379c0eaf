-- The fixed twin of the Lua example driver answers every request.
return {
  world = "../tutorial/puzzle.yaml",
  driver = "_lua/fixed.lua",
  runs = 20,
  run = function(sim) sim:roam({ players = 2, duration = "2min" }) end,
}
