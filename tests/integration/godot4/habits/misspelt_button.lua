return {
  game = "game",
  expect = { "assertion", "unreached" },
  run = function(sim)
    sim:press("Entre")
  end,
}
