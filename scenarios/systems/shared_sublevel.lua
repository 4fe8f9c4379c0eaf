-- A sublevel that two levels share stays active across their transition, and goes with the last of them.
return {
  world = "worlds/tower.yaml",
  run = function(sim)
    sim:join("p1")
    sim:join("p2", { remote = true })
    sim:set_state("music", "bar", 12)

    sim:transition("stairs")
    sim:wait_until(function() return sim:state("music") ~= "active" or sim:is_ready() end)
    sim:check(sim:state("music") == "active", "the music plays on")
    sim:check(sim:level() == "stairs" and sim:state("hall_props") == "unloaded",
      "the rest of the hall is gone")

    sim:restart()
    sim:wait_ready()
    sim:check(sim:get_state("music", "bar") == nil, "a restart of either level resets it")

    sim:transition("roof")
    sim:wait_ready()
    sim:check(sim:state("music") == "unloaded", "the roof has no music")
  end,
}
