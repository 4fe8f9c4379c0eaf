-- A radius around each player needs no authored triggers.
return {
  world = "worlds/rooms.yaml",
  set = { ["streaming.radius"] = "{load: 40, activate: 15}" },
  run = function(sim)
    local player = sim:join("p1")
    for _, stop in ipairs({ { 55, "unloaded" }, { 70, "loaded" }, { 90, "active" }, { 150, "active" } }) do
      player:walk_to({ stop[1], 10 })
      sim:wait("3s")
      sim:check(sim:state("cave") == stop[2], stop[2] .. " at " .. stop[1])
    end
    sim:check(sim:state("hall") == "unloaded", "the hall is out of range")
  end,
}
