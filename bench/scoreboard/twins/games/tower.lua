-- Floors with a lift between them. `flaws` says what the lift and its fade get wrong.

-- On its fourth ride the lift shows a scene, and waits for ever if the player quits that from the pause menu.
local function declare_lift(sim, flaws)
  local rides = 0
  sim:participant("lift", {
    ["transition.pre"] = function(ticket)
      rides = rides + 1
      local player = sim:player("p1")
      local is_watched = player and player:presence() == "present"
      sim:wait("120ms")
      local is_stranded = rides == 4 and is_watched and sim:is_paused() and player:presence() == "gone"
      if not (flaws.paused_quit_on_floor_four and is_stranded) then ticket:done() end
    end,
  })
end

-- The fade swaps its texture after 1.4 s, and loses its place if a pause begins in just that frame while the
-- player is dead. The test has no branch of its own until both hold, so Lua's branches give no trail to it.
local function declare_fade(sim, flaws)
  local function state()
    local player = sim:player("p1")
    return tostring(sim:is_paused()) .. tostring(player and player:presence())
  end
  sim:participant("fade", {
    ["restart.pre"] = function(ticket)
      sim:wait("1400ms")
      local before = state()
      sim:wait("0s")
      local is_lost = before .. state() == "falsedeadtruedead"
      sim:wait("600ms")
      if not (is_lost and flaws.one_frame_of_a_fade) then ticket:done() end
    end,
  })
end

return function(flaws)
  return {
    world = "worlds/tower.yaml",
    run = function(sim)
      declare_lift(sim, flaws)
      declare_fade(sim, flaws)
      sim:roam({ players = 1, duration = "1min" })
    end,
  }
end
