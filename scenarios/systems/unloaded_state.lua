-- The cave remembers its chest across unloading, and across a boot after which it is never loaded.
return {
  world = "worlds/corridor.yaml",
  run = function(sim)
    local player = sim:join("p1")
    local function reboot()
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

    reboot()
    sim:set_state("hall", "coins", 3)
    reboot()
    player:walk_to("cave")
    sim:check(sim:get_state("cave", "chest") == "open", "two boots later")
  end,
}
