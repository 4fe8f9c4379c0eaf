-- The timeout names the culprit and frees the game. It runs on real time, so a pause cannot stop it.
return {
  world = "worlds/levels.yaml",
  expect = "timeout",
  run = function(sim)
    sim:participant("fade", { ["restart.pre"] = "1s" }, { clock = "game" })
    sim:join("p1")
    sim:pause("options")
    local frozen = sim:game_time()
    sim:restart()
    sim:wait_ready()
    sim:check(sim:game_time() == frozen and sim:now() > frozen + 10000000, "only real time has passed")
    sim:resume("options")
  end,
}
