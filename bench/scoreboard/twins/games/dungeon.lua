-- A game with a timed gate, a deadly poison and an autosave. `flaws` says what it gets wrong.

local function room(sim) return sim:level() .. "_main" end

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
        sim:set_state(room(sim), "gate", "shut")
      end)
    end,
    ["transition.pre"] = { stop, wait = false },
    ["restart.notice"] = not flaws.timer_outlives_restart and stop or nil,
  })
end

-- Poison kills in a second, and a death brings back the autosave.
local function declare_poison(sim, flaws)
  local function is_poisoned() return sim:is_ready() and sim:get_state(room(sim), "poisoned") end
  local function is_dying()
    local player = sim:player("p1")
    return is_poisoned() and player and player:presence() == "present"
  end
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait(sim:int(1, 20) .. "s")
      if sim:is_ready() and sim:chance(0.5) then sim:set_state(room(sim), "poisoned", true) end
    end
  end)
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait("7s")
      local is_safe = sim:is_ready() and not is_poisoned()
      if is_safe or flaws.saves_while_dying then sim:save("auto") end
    end
  end)
  sim:spawn(function()
    while not sim:is_settling() do
      sim:wait_until(is_dying)
      local scene = room(sim)
      sim:wait("1s")
      sim:player("p1"):die()
      sim:set_state(scene, "poisoned", false)
      sim:restore("auto")
      sim:player("p1"):respawn()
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
