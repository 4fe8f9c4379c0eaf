-- The player opens the map while the island is loading.
return {
  game = "ferry",
  runs = 3,
  run = function(sim)
    sim:press("Start")
    sim:wait_for_scene("Harbour")
    sim:wait_for_rest()
    sim:walk_to("Gangway")
    sim:check(sim:read("Curtain", "IsTravelling"), "the gangway starts a journey")
    sim:wait("350ms")
    sim:send("key M")
    sim:wait_for_scene("Island")
  end,
}
