-- The world file's participants are waited for like a scenario's own, even one that reports as soon as it is
-- called.
return {
  world = "worlds/components.yaml",
  runs = 12,
  run = function(sim)
    local function restart_takes(options)
      local began = sim:now()
      sim:restart(options)
      sim:wait_ready()
      return (sim:now() - began) / 1000000
    end
    sim:join("p1")

    local seconds = restart_takes()
    sim:check(seconds > 0.2 and seconds < 1,
      "the fade takes a time from its range, and there is no crane yet")
    sim:sometimes(seconds > 0.6, "a slow fade")

    sim:transition("dock")
    sim:wait_ready()
    sim:check(restart_takes() > 3.2, "the crane has come with its scene")
    sim:check(restart_takes({ tags = "screen" }) < 1, "tags leave the crane out")
  end,
}
