-- Plays one of the rules in game/Assets. Each seed has another rule, order of scripts and speed of loads.
return {
  game = "game",
  runs = 200,
  run = function(sim)
    local count = math.tointeger(sim:read("Rules", "Count"))
    local number = sim:int(0, count - 1)
    for each = 0, count - 1 do
      sim:sometimes(each == number, "rule " .. each .. " is played")
    end
    sim:call("Rules", "Run", {number})
    sim:wait("10s")
    sim:check(sim:read("Rules", "isDone"), "rule " .. number .. " comes to its end")
  end,
}
