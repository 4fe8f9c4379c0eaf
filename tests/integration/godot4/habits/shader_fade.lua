return {
  game = "game",
  expect = "soft_lock",
  run = function(sim)
    sim:wait_for_rest()
    sim:press("Enter")
    sim:press("Enter")
  end,
}
