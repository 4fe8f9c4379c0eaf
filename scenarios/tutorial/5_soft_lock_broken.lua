-- The door reports when it has swung shut. If it is shut already it never reports, and with no
-- timeout the restart waits for ever.
return {
  world = "puzzle.yaml",
  set = { ["flow.timeout"] = "none" },
  runs = 20,
  expect = "soft_lock",
  run = function(sim)
    local open = not sim:chance(0.2)
    sim:participant("camera", { ["restart.pre"] = "1s" })
    sim:participant("door", {
      ["restart.pre"] = function(ticket)
        if not open then return end
        sim:wait("300ms")
        ticket:done()
      end,
    })
    sim:join("ada")
    sim:wait("10s")
    sim:restart()
    sim:wait_ready()
  end,
}
