return {
  game = "game",
  expect = { "driver_crash", "unreached" },
  run = function(sim)
    sim:call("Habits", "crash")
  end,
}
