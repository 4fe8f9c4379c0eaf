-- Cuts the power on each frame of a save in turn. What comes back is the old save or the new one.
return {
  world = "worlds/rooms.yaml",
  runs = 20,
  run = function(sim)
    local player = sim:join("p1")
    local old, frames, done = 0, 0, false
    sim:set_state("hall", "coins", old)
    sim:save("slot1")
    while not done do
      frames = frames + 1
      local new = frames
      sim:set_state("hall", "coins", new)
      sim:spawn(function() done = sim:save("slot1") end)
      for _ = 1, frames do sim:wait("20ms") end
      sim:power_cut()
      sim:wait_until(function() return sim:is_ready() and player:presence() == "present" end)
      sim:restore("slot1")
      local coins = sim:get_state("hall", "coins")
      sim:check(coins == new or (coins == old and not done), "nothing is lost")
      sim:sometimes(coins == new and not done, "the new save is in place before it is reported")
      old = coins
    end
    sim:check(frames > 10, "every step was covered")
  end,
}
