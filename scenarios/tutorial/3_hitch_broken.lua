-- Activating the forest's 6,000 objects in one frame takes 60 ms, and a frame has 10 ms to spare.
-- With `expect`, a scenario passes only if that finding turns up.
return {
  world = "valley.yaml",
  set = { ["streaming.activation"] = "all_at_once" },
  expect = "hitch",
  run = function(sim)
    sim:join("ada"):walk_to("forest")
  end,
}
