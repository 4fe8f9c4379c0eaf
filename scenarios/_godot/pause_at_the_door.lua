-- The player pauses while the next level loads. That level starts paused, and the menu went with the old one.
return {
  game = "tower",
  runs = 3,
  run = function(sim)
    sim:press("Start")
    sim:wait_for_scene("yard")
    sim:wait_for_rest()
    sim:walk_to("Door")
    sim:check(sim:read("Travel", "is_busy"), "the door starts a journey")
    sim:send("pause")
    sim:wait_for_scene("stairs")
  end,
}
