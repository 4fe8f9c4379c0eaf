-- The new level lands beside the old, on z = 0. Its gameplay bounds give the camera's target, and
-- players arrive on the floor.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    local function is(point, x, y, z) return point.x == x and point.y == y and point.z == z end
    local player = sim:join("p1")

    sim:transition("dock")
    sim:wait_ready()
    sim:check(is(sim:offset("dock"), 75, 0, 4), "the dock's -30 lands at the menu's 20 plus 25")
    sim:check(is(sim:camera(), 85, 10, 9), "the camera aims at the centre of play")
    sim:check(is(player:position(), 85, 10, 4), "the player stands on the floor below that")

    sim:transition("ship")
    sim:wait_ready()
    sim:check(is(sim:offset("ship"), 170, 0, 0), "beside the dock as it was placed")
  end,
}
