-- The next worlds are loaded but disabled. The hallway buys the time to enable one and load the one beyond.
return {
  world = "worlds/portals.yaml",
  run = function(sim)
    local player = sim:join("p1")
    local function worlds_are(states)
      sim:wait("4s")
      local seen = table.concat({ sim:state("red"), sim:state("green"), sim:state("blue") }, " ")
      sim:check(seen == states, states)
    end

    worlds_are("active loaded unloaded")
    player:walk_to("green")
    sim:check(player:position().x == 50 and player:scene() == "green", "the same point in another world")
    worlds_are("loaded active loaded")
    player:walk_to("blue")
    worlds_are("unloaded loaded active")

    player:fast_travel("red")
    sim:check(sim:state("red") == "active" and sim:state("red_green") == "active", "held until all is ready")
  end,
}
