return {
  game = "game",
  run = function(sim)
    sim:check(sim:call("Habits", "reach_outside") == "[]", "a run is cut off, and starts afresh")
    -- The name is in the events, which must be the same when the run is played again.
    sim:sometimes(true, sim:call("Habits", "roll"))
    sim:call("Habits", "wait_by_wall_clock_and_sound")
    sim:wait("3s")
    sim:check(math.abs(sim:read("Habits", "result") - 2000) < 150, "clock and sound follow the frames")
    sim:press("Enter")
    sim:wait_for_scene("res://room.tscn")
    sim:call("Habits", "quit")
    sim:wait("1s")
    sim:check(false, "quitting ends the run")
  end,
}
