-- A scene stays while any holder needs it. Dying, teleporting and leaving release only their own share.
return {
  world = "worlds/rooms.yaml",
  run = function(sim)
    local function cave_is(state, name)
      sim:wait("3s")
      sim:check(sim:state("cave") == state, name)
    end
    local ada, ben, eve = sim:join("ada", { at = "cave" }), sim:join("ben", { at = "cave" }), sim:join("eve")
    eve:teleport("cave")
    sim:need("cave", { holder = "cutscene" })

    ada:die()
    ben:teleport("hall")
    sim:release("cave", { holder = "cutscene" })
    cave_is("active", "a player needs the scene it stands in")
    eve:leave()
    cave_is("unloaded", "gone with its last holder")

    ada:respawn("cave")
    sim:check(sim:state("cave") == "active", "a respawn waits for its ground")
  end,
}
