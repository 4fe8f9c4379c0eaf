-- Solves three worlds on foot and one by fast travel, saving after each. Then the power fails.
return function(sim)
  local player = sim:join("p1")
  local function solve(world)
    sim:check(sim:set_state(world, "solved", true), "the world is up on arrival")
    sim:check(sim:save("autosave"), "the save is done")
  end

  solve("atrium")
  for _, world in ipairs({ "library", "orchard" }) do
    player:walk_to(world)
    solve(world)
  end
  sim:check(sim:state("cistern") == "loaded", "the next world is loaded but not enabled")

  player:fast_travel("spire")
  solve("spire")

  sim:power_cut()
  sim:wait_until(function() return sim:is_ready() and player:presence() == "present" end)
  sim:restore("autosave") -- levelsim itself checks that this is the last save

  player:fast_travel("spire")
  sim:sometimes(sim:get_state("spire", "solved"), "the last world solved is still solved")
  player:walk_to("belfry", { sprint = true })
end
