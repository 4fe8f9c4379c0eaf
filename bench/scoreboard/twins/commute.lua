-- One player goes back and forth between two levels, in a game with its own level flow.
return {
  world = "worlds/arcade.yaml",
  driver = "drivers/sound.lua",
  run = function(sim) sim:roam({ players = 1, duration = "2min" }) end,
}
