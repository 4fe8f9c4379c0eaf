-- Unloading frees no assets; a sweep does. A read that does not fit first ends any hysteresis and sweeps.
return {
  world = "worlds/assets.yaml",
  run = function(sim)
    sim:join("p1")
    local function visit(scene)
      sim:need(scene)
      sim:wait_active(scene)
      sim:release(scene)
    end

    visit("quarry")
    visit("glacier")
    sim:check(sim:memory() == 220e6, "the rock is held once")
    sim:wait("15s")
    sim:check(sim:memory() == 200e6, "the scenes are gone and their assets are not")
    visit("glacier")
    visit("volcano")
    sim:check(sim:memory() == 110e6, "room was made")
  end,
}
