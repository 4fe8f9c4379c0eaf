-- Nobody waits for a participant that has been destroyed, or whose scene has unloaded.
return {
  world = "worlds/levels.yaml",
  set = { ["flow.timeout"] = "none" },
  run = function(sim)
    sim:participant("banner", { ["transition.post"] = "1min" }, { scene = "menu_main" })
    local drone = sim:participant("drone", { ["transition.main"] = "1min" })
    sim:join("p1")

    sim:transition("dock")
    sim:wait("5s")
    drone:destroy()
    sim:wait_ready()
    sim:check(sim:now() < 7000000, "neither was waited out")
  end,
}
