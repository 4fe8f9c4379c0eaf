-- The world is what rooms.sh prints. The roaming after the walk is there to be shrunk away.
return {
  world = "rooms.yaml",
  run = function(sim)
    local ada = sim:join("ada", { at = { 25, 20 } })
    sim:log("ada sets out")
    ada:walk_to({ 175, 20 })
    sim:log("ada has arrived")
    sim:roam { players = 1, duration = "10s", actions = "stop" }
  end,
}
