-- Behind a loading screen a level comes up in one long frame, which is load time and no hitch. It stays
-- where it was authored, and the old level's assets are freed before play goes on.
return {
  world = "worlds/swapped.yaml",
  run = function(sim)
    local player = sim:join("p1")

    sim:transition("mine")
    sim:wait_active("mine_main")
    sim:check(sim:state("mine_carts") == "active", "the sublevels come with the main scene")
    sim:wait_ready()
    sim:check(player:position().x == 40 and player:position().y == 20, "no padding and no offset")
    sim:check(sim:memory() == 55000000, "the town and its bricks are gone")

    for _, level in ipairs({ "peak", "peak", "town" }) do
      local request = sim:transition(level)
      sim:wait_ready()
      sim:check(request:outcome() == "done", "any level can be loaded, the current one too")
    end
  end,
}
