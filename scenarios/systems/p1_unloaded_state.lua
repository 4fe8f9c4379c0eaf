-- The cave remembers its chest across unloading, and across a whole sitting that never loads it.
return {
  world = "worlds/corridor.yaml",
  run = function(sim)
    local player = sim:join("p1")
    local function next_sitting()
      sim:save("slot1")
      sim:power_cut()
      sim:wait_until(function() return sim:is_ready() and player:presence() == "present" end)
      sim:restore("slot1")
    end

    player:walk_to("cave")
    sim:set_state("cave", "chest", "open")
    player:walk_to({ 10, 10 })
    player:walk_to("cave")
    sim:check(sim:get_state("cave", "chest") == "open", "after unloading")

    next_sitting()
    sim:set_state("hall", "coins", 3)
    next_sitting()
    player:walk_to("cave")
    sim:check(sim:get_state("cave", "chest") == "open", "two sittings later")
  end,
}
