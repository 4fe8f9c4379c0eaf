-- A level that is in its own `next` can be reloaded. Every machine unloads it and reads it again, in the
-- same place.
return {
  world = "worlds/tower.yaml",
  run = function(sim)
    local function go(level)
      local request = sim:transition(level)
      sim:wait_ready()
      return request:outcome()
    end
    local player, guest = sim:join("p1"), sim:join("p2", { remote = true })
    sim:set_state("hall_props", "vase", "broken")
    player:walk_to({ 2, 2 })

    local request = sim:transition("hall")
    sim:wait_until(function() return guest.machine:state("hall_main") == "unloaded" end)
    sim:wait_until(function() return sim:state("hall_main") == "unloaded" end)
    sim:check(player:presence() == "arriving", "nobody stands in a level that is gone")
    sim:fail_reads("hall_props", 5) -- more than the retries, and there is no other level to stay in
    sim:wait_ready()
    sim:check(request:outcome() == "done" and sim:offset("hall").x == 0, "the hall is back where it was")
    sim:check(player:position().x == 20 and guest:scene() == "hall_main", "everyone is at the entrance")
    sim:check(sim:get_state("hall_props", "vase") == "broken", "state outlives a reload, unlike a restart")

    sim:check(go("stairs") == "done" and go("stairs") == "refused", "other levels refuse")
  end,
}
