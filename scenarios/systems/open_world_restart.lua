-- A restart of an open world resets the scenes that are unloaded too, and brings their objects home.
return {
  world = "worlds/corridor.yaml",
  run = function(sim)
    local player = sim:join("p1")
    player:pick_up("lamp")
    sim:set_state("hall", "chest", "open")
    player:walk_to({ 190, 10 })
    player:drop("lamp")
    sim:wait_until(function() return sim:state("hall") == "unloaded" end)

    sim:restart()
    sim:wait_ready()
    sim:check(sim:state("hall") == "unloaded", "nothing is read")
    sim:check(sim:object("lamp").scene == "hall", "the lamp is back in the hall")
    player:walk_to("hall")
    sim:check(sim:get_state("hall", "chest") == nil, "the chest is shut")
  end,
}
