return {
  game = "game",
  run = function(sim)
    sim:wait("1s")
    sim:call("Habits", "count_requests")
    sim:wait_for_rest()
    sim:check(sim:read("Habits", "result") == "[0, 1, 0, true, true, false, 2]", "requests are counted")
    sim:call("Habits", "load_on_own_thread")
    sim:check(not sim:wait_for_scene("room", "150ms"), "the thread sleeps by the game's clock")
    sim:wait_for_scene("room")
  end,
}
