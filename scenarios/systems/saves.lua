-- A slot keeps earlier saves, and neither a full disk nor a power cut costs a good one.
return {
  world = "worlds/rooms.yaml",
  runs = 30,
  run = function(sim)
    local player = sim:join("p1")
    local function save(coins)
      sim:set_state("hall", "coins", coins)
      return sim:save("slot1")
    end
    local function restored(back)
      return sim:restore("slot1", back) and sim:get_state("hall", "coins")
    end

    for coins = 1, 3 do save(coins) end
    sim:check(restored(2) == 1, "an earlier save")

    sim:fill_disk("10B")
    sim:check(not save(4), "a full disk is reported")
    sim:free_disk()
    sim:check(restored() == 3, "and spoils nothing")

    save(5)
    sim:power_cut()
    sim:wait_until(function() return sim:is_ready() and player:presence() == "present" end)
    sim:check(restored() == 5, "a save that was done survives a cut")
  end,
}
