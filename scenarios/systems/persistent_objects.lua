-- The lamp is carried out of the hall, outlives it, and is found where it was put down.
return {
  world = "worlds/corridor.yaml",
  run = function(sim)
    local player = sim:join("p1")
    sim:check(player:pick_up("lamp"), "picked up")
    player:walk_to({ 180, 10 })
    sim:check(sim:state("hall") == "unloaded" and sim:object("lamp").instances == 1, "it outlives the hall")

    player:drop("lamp")
    player:walk_to({ 10, 10 })
    sim:check(sim:object("lamp").instances == 0, "the hall does not make a second one")
    player:walk_to("cave")
    sim:check(sim:object("lamp").scene == "cave" and sim:object("lamp").instances == 1, "it is in the cave")
  end,
}
