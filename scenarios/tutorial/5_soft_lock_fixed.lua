-- The door now reports on every path. The timeout stays on as a safety net, and the injected silence
-- shows that it holds: a guard that copes with a fault is a pass.
return {
  world = "puzzle.yaml",
  runs = 20,
  faults = { silent = 0.2 },
  run = function(sim)
    local open = not sim:chance(0.2)
    sim:participant("camera", { ["restart.pre"] = "1s" })
    sim:participant("door", {
      ["restart.pre"] = function(ticket)
        if open then sim:wait("300ms") end
        ticket:done()
      end,
    })
    sim:join("ada")
    sim:wait("10s")
    sim:restart()
    sim:wait_ready()
  end,
}
