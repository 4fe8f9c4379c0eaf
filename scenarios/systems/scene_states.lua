-- A scene's life: loaded, activated, put back to loaded, unloaded; a load cancelled; a load that fails.
return {
  world = "worlds/rooms.yaml",
  set = {
    ["streaming.unload"] = "{after: 0s}",
    ["streaming.retries"] = 2,
    ["checks.thrash.loads"] = 10, -- it loads the cave again and again on purpose
  },
  run = function(sim)
    local player = sim:join("p1")
    local function states_until(last)
      local seen = {}
      repeat
        local before = sim:state("cave")
        sim:wait_until(function() return sim:state("cave") ~= before end)
        seen[#seen + 1] = sim:state("cave")
      until seen[#seen] == last
      return table.concat(seen, " ")
    end

    sim:need("cave", { as = "loaded" })
    sim:check(states_until("loaded") == "loading loaded", "wanted as merely loaded")
    sim:need("cave")
    sim:check(states_until("active") == "activating active", "wanted as active")
    sim:need("cave", { as = "loaded" })
    sim:check(states_until("loaded") == "deactivating loaded", "back to loaded")
    sim:release("cave")
    sim:check(states_until("unloaded") == "unloaded", "released")

    sim:need("cave")
    sim:wait("100ms")
    sim:release("cave")
    sim:wait("100ms")
    sim:check(sim:state("cave") == "unloaded", "a load that is no longer wanted is cancelled")
    sim:wait("1s")

    sim:fail_reads("cave", 2)
    sim:need("cave")
    sim:check(sim:wait_active("cave"), "two failures are retried")
    sim:release("cave")
    sim:wait("1s")

    sim:fail_reads("cave", 3)
    sim:check(not player:teleport("cave"), "the third failure reaches whoever waits")
    sim:check(player:scene() == "hall" and sim:state("cave") == "failed", "the player stays where it was")
  end,
}
