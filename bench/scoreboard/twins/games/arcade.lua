-- A game with a pause menu, a death sequence and a prefetch. `flaws` says what it gets wrong.

-- The menu stays open, and the game paused, until a change that was started from it is over.
local function declare_menu(sim, flaws)
  sim:on("phase", function(phase)
    if phase == "ready" then
      sim:resume("menu")
    elseif sim:is_paused() then
      sim:pause("menu")
    end
  end)
  local clock = flaws.fades_on_game_time and "game" or nil
  sim:participant("fade", { ["transition.main"] = "500ms" }, { clock = clock })
  sim:participant("music", { ["restart.post"] = "1s" })
end

-- A prompt appears two seconds after a death, and goes when the player is back.
local function declare_death(sim, flaws)
  local prompt, sequence = false, nil
  local function cancel()
    if sequence then sequence:cancel() end
  end
  local function clear() prompt = false end
  local function is_dead()
    local player = sim:player("p1")
    return player and player:presence() == "dead"
  end
  sim:participant("prompt", {
    ["transition.pre"] = { cancel, wait = false },
    ["restart.notice"] = not flaws.death_outlives_restart and cancel or nil,
    ["transition.main"] = { clear, wait = false },
    ["restart.main"] = { clear, wait = false },
  }, { state = function() return prompt end })
  sim:spawn(function()
    while true do
      sim:wait_until(is_dead)
      if sim:is_ready() then
        sequence = sim:spawn(function()
          sim:wait("2s")
          prompt = true
        end)
      end
      sim:wait_until(function() return not is_dead() end)
      cancel()
      clear()
    end
  end)
end

-- The arena prefetches the film, and its request ends with the next change of level.
local function declare_prefetch(sim)
  sim:on("level_complete", function(level)
    if level == "arena" then sim:need("film", { as = "loaded", holder = "projector" }) end
  end)
  sim:participant("projector", {
    ["transition.pre"] = { function() sim:release("film", { holder = "projector" }) end, wait = false },
  })
end

return function(flaws)
  return {
    world = "worlds/arcade.yaml",
    faults = { silent = 0.05 },
    run = function(sim)
      declare_menu(sim, flaws)
      declare_death(sim, flaws)
      declare_prefetch(sim)
      sim:roam({ players = 1, duration = "1min" })
    end,
  }
end
