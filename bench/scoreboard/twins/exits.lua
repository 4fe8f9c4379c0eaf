return {
  world = "worlds/exits.yaml",
  run = function(sim)
    local function exit(marker, level)
      local function is_touched() return sim:state(marker) == "active" end
      sim:spawn(function()
        while true do
          sim:wait_until(is_touched)
          sim:transition(level)
          sim:wait_until(function() return not is_touched() end)
        end
      end)
    end
    exit("beach_exit", "glade")
    exit("glade_exit", "town")
    sim:participant("fade", { ["transition.main"] = "500ms" })
    sim:roam({ players = 1, duration = "1min" })
  end,
}
