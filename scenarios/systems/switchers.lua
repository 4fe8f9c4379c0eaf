-- Gate 1 and then gate 2 loads; the other way round unloads. Each player's passage is its own.
return {
  world = "worlds/gates.yaml",
  run = function(sim)
    local ada, ben = sim:join("ada"), sim:join("ben")
    local function cave_is(state, name)
      sim:wait("3s")
      sim:check(sim:state("cave") == state, name)
    end

    ada:walk_to({ 58, 10 })
    ada:walk_to({ 50, 10 })
    cave_is("unloaded", "touching one gate and turning back changes nothing")

    ada:walk_to("cave", { sprint = true })
    ben:walk_to({ 70, 10 })
    ada:walk_to({ 50, 10 })
    cave_is("active", "ben still needs it")
    ben:teleport({ 20, 10 })
    cave_is("unloaded", "a teleport back releases it")
    ben:teleport({ 90, 10 })
    cave_is("active", "a teleport past the gates needs it")
  end,
}
