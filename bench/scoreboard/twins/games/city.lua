-- A city of 576 blocks, of which two have scripts. `flaws` says what those get wrong.

-- The bank's guard picks a target when the block begins to activate, and greets it once the block is active.
local function declare_bank(sim, flaws)
  sim:spawn(function()
    while true do
      sim:wait_until(function() return sim:state("b17_5") == "activating" end)
      local target = sim:player("p1")
      local was_present = target and target:presence() == "present"
      sim:wait_until(function() return sim:state("b17_5") ~= "activating" end)
      if flaws.death_in_one_block and was_present then
        sim:check(target:presence() ~= "dead", "the guard's target is alive")
      end
    end
  end)
end

-- The station's clock is freed with its block. A flawed one is still in use if the block is wanted back at
-- once.
local function declare_station(sim, flaws)
  sim:spawn(function()
    while true do
      sim:wait_until(function() return sim:state("b6_19") == "deactivating" end)
      sim:wait_until(function() return sim:state("b6_19") ~= "deactivating" end)
      sim:wait("80ms")
      sim:check(not flaws.return_to_one_block or sim:state("b6_19") == "unloaded",
        "the station has one clock")
    end
  end)
end

return function(flaws)
  return {
    world = "worlds/city.yaml",
    run = function(sim)
      declare_bank(sim, flaws)
      declare_station(sim, flaws)
      sim:roam({ players = 2, duration = "1min" })
    end,
  }
end
