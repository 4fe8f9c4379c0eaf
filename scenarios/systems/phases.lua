-- Pre streams the new level beside the old, main moves the players, and post ends when the old one is gone.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    local player = sim:join("p1")
    local post_began
    sim:participant("camera", {
      ["transition.main"] = function(ticket)
        sim:check(sim:state("menu_main") == "active" and sim:state("dock_art") == "active", "both are up")
        sim:wait("2s")
        sim:check(player:scene() == "dock_main", "the player has moved")
        ticket:done()
      end,
    })
    sim:on("phase", function(phase) if phase == "transition.post" then post_began = sim:now() end end)

    local request = sim:transition("dock")
    sim:wait_ready()
    sim:check(request:outcome() == "done" and sim:state("menu_main") == "unloaded", "the old level is gone")
    sim:check(sim:now() - post_began >= 500000, "the pause")

    sim:fail_reads("ship_art", 3)
    request = sim:transition("ship")
    sim:wait_ready()
    sim:check(request:outcome() == "failed" and sim:level() == "dock", "a failed load keeps the old level")
  end,
}
