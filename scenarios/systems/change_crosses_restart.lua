-- A client opens a chest in a scene that the host has yet to hear of, just as the host restarts the open
-- world. The restart wins on both machines.
return {
  world = "worlds/corridor.yaml",
  set = { ["network.latency"] = "2s" },
  run = function(sim)
    local guest = sim:join("p2", { remote = true })
    guest:teleport({ 190, 10 })
    guest.machine:set_state("cave", "chest", "open")
    sim:check(sim:state("cave") == "unloaded", "the host knows nothing of the cave")

    sim:restart()
    sim:wait("5s") -- there and back
    sim:check(sim:state("cave") == "active" and sim:get_state("cave", "chest") == nil, "shut on the host")
    sim:check(guest.machine:get_state("cave", "chest") == nil, "shut on the client")
  end,
}
