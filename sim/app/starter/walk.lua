-- A scenario names a world and tells a story. Calls that take time suspend it.
---@type Scenario
local scenario = {
  world = "world.yaml",
  runs = 20,
  run = function(sim)
    -- A participant stands for one of your game's systems. A phase lasts until all of them have reported.
    sim:participant("door", {
      ["restart.pre"] = function(ticket)
        sim:wait(sim:int(1, 8) * 100 .. "ms") -- a recorded choice: runs differ, and each can be repeated
        ticket:done() -- without this line the restart has to time out
      end,
    })

    local player = sim:join("ada")
    player:walk_to("mine")
    sim:check(sim:state("village") == "unloaded", "the village is unloaded behind the player")

    sim:restart()
    sim:wait_ready()
  end,
}

return scenario
