-- The wait list copes with a report during the announcement, a double report, and comings and goings.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    sim:participant("slow", { ["transition.main"] = "3s" })
    sim:participant("eager", { ["transition.main"] = function(ticket) ticket:done() end })
    sim:participant("nervous", {
      ["transition.main"] = function(ticket)
        ticket:done()
        sim:wait("1s")
        ticket:done()
      end,
    })
    sim:join("p1")

    sim:transition("dock")
    sim:wait_until(function() return sim:phase() == "transition.main" end)
    sim:participant("newcomer", { ["transition.main"] = "1min" }) -- too late for this announcement
    sim:wait("2s")
    sim:check(sim:phase() == "transition.main", "the double report freed nobody else")
    sim:wait("1100ms")
    sim:check(sim:phase() == "transition.post", "the newcomer was not waited for")
    sim:wait_ready()
  end,
}
