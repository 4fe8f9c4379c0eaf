-- Two players in a game with its own level flow. The first finds a coin each second. `driver` is in drivers/.
return function(driver)
  return {
    world = "worlds/campaign.yaml",
    driver = "drivers/" .. driver .. ".lua",
    run = function(sim)
      sim:spawn(function()
        while not sim:is_settling() do
          sim:wait("1s")
          local player = sim:player("p1")
          if player then player:set_state("coins", (player:get_state("coins") or 0) + 1) end
        end
      end)
      local actions = { "walk", "teleport", "die", "leave", "pause", "transition", "restart" }
      sim:roam({ players = 2, duration = "1min", actions = actions })
    end,
  }
end
