-- Start here. A scenario names a world and tells a story; calls that take time suspend it.
return {
  world = "puzzle.yaml",
  runs = 20,
  run = function(sim)
    -- Participants stand for the game's systems. A phase lasts until all of them have reported.
    sim:participant("camera", { ["transition.main"] = "2s", ["restart.pre"] = "500ms" })
    sim:participant("pieces", {
      ["restart.main"] = function(ticket)
        sim:wait(sim:int(1, 8) * 100 .. "ms") -- a recorded choice, so each run differs and can be repeated
        ticket:done()
      end,
    })

    local player = sim:join("ada")
    player:walk_to({ 10, 50 })
    sim:restart()
    sim:wait_ready()

    sim:transition("tower")
    if sim:chance(0.5) then
      sim:wait("1s")
      sim:sometimes(sim:phase() ~= "ready", "restart pressed during a transition")
      sim:restart() -- queued until the transition is over
    end
    sim:wait_ready()
    sim:check(player:scene() == "tower_main", "the player is in the tower")
    sim:check(sim:state("garden_main") == "unloaded", "the garden is gone")
  end,
}
