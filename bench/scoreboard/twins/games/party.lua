-- A host and two guests in the tower. `flaws` says what its head count gets wrong.

-- The count takes a moment. A flawed one never adds up on the roof if one guest goes while the other comes.
local function declare_head_count(sim, flaws)
  local function is_here(name)
    local guest = sim:player(name)
    return guest ~= nil and guest:presence() ~= "gone"
  end
  sim:participant("head_count", {
    ["restart.main"] = function(ticket)
      local second, third = is_here("p2"), is_here("p3")
      sim:wait("200ms")
      local have_swapped = second ~= third and is_here("p2") == third and is_here("p3") == second
      if not (flaws.restart_between_two_guests and sim:level() == "roof" and have_swapped) then
        ticket:done()
      end
    end,
  })
end

return function(flaws)
  return {
    world = "worlds/tower.yaml",
    run = function(sim)
      declare_head_count(sim, flaws)
      sim:roam({ players = 3, remote = 2, duration = "1min" })
    end,
  }
end
