-- Two players share one set of loaded scenes. A scene stays for as long as either needs it.
return {
  world = "valley.yaml",
  runs = 10,
  run = function(sim)
    local ada, ben = sim:join("ada"), sim:join("ben")
    sim:spawn(function() ben:walk_to("forest") end) -- runs beside the story
    ada:walk_to("mine")
    sim:wait("5s")
    sim:check(sim:state("village") == "unloaded", "nobody needs the village")
    sim:check(sim:state("forest") == "active", "the forest stays for ben")

    ben:leave()
    sim:wait("5s")
    sim:check(sim:state("forest") == "unloaded", "the forest goes with ben")

    -- Then let the fuzzer play. Every check applies to whatever it does.
    sim:roam({ players = 2, duration = "5min" })
  end,
}
