-- A level is a main scene and then its sublevels, and it gives three signals.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    sim:join("p1")
    local heard = {}
    for _, signal in ipairs({ "level_loaded", "level_complete", "level_unloaded" }) do
      sim:on(signal, function(level) heard[#heard + 1] = signal .. " " .. level end)
    end

    sim:transition("dock")
    sim:wait_active("dock_puzzle")
    sim:check(sim:state("dock_art") == "unloaded", "one after another")
    sim:wait_ready()
    local signals = "level_loaded dock, level_complete dock, level_unloaded menu"
    sim:check(table.concat(heard, ", ") == signals, signals)

    sim:transition("ship")
    sim:wait_until(function() return sim:state("ship_puzzle") == "loading" end)
    sim:check(sim:state("ship_art") == "loading", "together")
    sim:wait_ready()
  end,
}
