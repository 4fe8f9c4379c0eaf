-- A level can have its own padding, and a transition its own direction.
return {
  world = "worlds/tower.yaml",
  run = function(sim)
    local function goes_to(level, x, y)
      sim:transition(level)
      sim:wait_ready()
      return sim:offset(level).x == x and sim:offset(level).y == y
    end
    sim:join("p1")

    sim:check(goes_to("stairs", 50, 0), "the world's direction and padding")
    sim:check(goes_to("hall", 0, 0), "the way back leads back")
    sim:check(goes_to("stairs", 50, 0), "so nothing drifts")
    sim:check(goes_to("roof", 50, 120), "towards +y from where the stairs lie, with the roof's padding")
  end,
}
