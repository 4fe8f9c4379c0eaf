-- A game with a timed gate, a deadly poison and an autosave. `flaws` says what it gets wrong.

-- The gate shuts three seconds after each start of a level.
local function declare_gate(sim, flaws)
  local timer
  local function stop()
    if timer then timer:cancel() end
  end
  sim:participant("gate", {
    ready = function()
      timer = sim:spawn(function()
        sim:wait("3s")
        sim:set_state(sim:level() .. "_main", "gate", "shut")
      end)
    end,
    ["transition.pre"] = { stop, wait = false },
    ["restart.notice"] = not flaws.timer_outlives_restart and stop or nil,
  })
end

-- Poison kills in a second, and a death brings back the autosave.
local function declare_poison(sim, flaws)
  local player, is_restoring
  local function is_poisoned() return player and player:get_state("poisoned") end
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait(sim:int(8, 20) .. "s")
      player = sim:player("p1")
      if player and not is_restoring and sim:chance(0.5) then player:set_state("poisoned", true) end
    end
  end)
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait("7s")
      local is_safe = not is_poisoned() or flaws.saves_while_dying
      if is_safe and sim:is_ready() and not is_restoring then sim:save("auto") end
    end
  end)
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait_until(function() return is_poisoned() and player:presence() == "present" end)
      sim:wait("1s")
      player:die()
      player:set_state("poisoned", nil)
      is_restoring = true
      sim:restore("auto")
      is_restoring = false
      player:respawn()
    end
  end)
end

return function(flaws)
  return {
    world = "worlds/arcade.yaml",
    run = function(sim)
      declare_gate(sim, flaws)
      declare_poison(sim, flaws)
      sim:roam({ players = 1, duration = "1min", actions = { "walk", "pause", "transition", "restart" } })
    end,
  }
end
