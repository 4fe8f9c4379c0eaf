-- A short run: one transition and one restart, with a participant of each kind.
return {
  world = "../../../scenarios/tutorial/puzzle.yaml",
  run = function(sim)
    sim:participant("camera", { ["transition.main"] = "2s", ["restart.pre"] = "500ms" })
    sim:participant("pieces", {
      ["restart.main"] = function(ticket)
        sim:wait(sim:int(1, 8) * 100 .. "ms")
        ticket:done()
      end,
    })
    local player = sim:join("ada")
    sim:transition("tower")
    sim:wait_ready()
    sim:restart()
    sim:wait_ready()
    sim:check(player:scene() == "tower_main", "the player is in the tower")
  end,
}
