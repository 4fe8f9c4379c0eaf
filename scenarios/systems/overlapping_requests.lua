-- A request during another is queued. Try --set flow.overlap=refuse or interrupt: each still gets an answer.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    sim:participant("camera", { ["transition.pre"] = "2s" })
    sim:join("p1")
    local first = sim:transition("dock")
    sim:wait("1s")
    local second = sim:transition("ship")
    sim:wait_ready()

    local story = ("%s, %s, in %s"):format(first:outcome(), second:outcome(), sim:level())
    local by_policy = { "done, done, in ship", "done, refused, in dock", "interrupted, done, in ship" }
    sim:check(story == by_policy[1] or story == by_policy[2] or story == by_policy[3], "both were answered")
  end,
}
