-- A heavy cave comes up with no hitch: objects within a time budget, then colliders a group a frame, then
-- all its bodies. It goes down in slices too. The far tower shares the budget and waits for the near cave.
return {
  world = "worlds/corridor.yaml",
  set = {
    ["scenes.cave"] = "{bounds: {min: [100, 0], max: [200, 20]}, size: 5MB, objects: 12000, scripts: 900,"
      .. " colliders: 2500, bodies: 100}",
    ["scenes.a_tower"] = "{bounds: {min: [900, 0], max: [950, 20]}, size: 1MB, objects: 150000}",
    ["volumes.skyline"] = "{scenes: [a_tower], box: {min: [55, 0], max: [200, 20]}}",
    ["streaming.activation"] = "{budget: 5ms}",
    ["streaming.teardown"] = "{budget: 2ms}",
    ["streaming.collider_group"] = 100,
  },
  run = function(sim)
    local player = sim:join("p1")
    player:walk_to({ 101, 10 })
    sim:check(sim:state("a_tower") == "activating", "the tower is still on its way")
    player:walk_to({ 10, 10 })
  end,
}
