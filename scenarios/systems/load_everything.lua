-- For comparison: read all at boot. It takes time and memory, and then nothing is read again.
return {
  world = "worlds/portals.yaml",
  set = { ["streaming.load_everything"] = true },
  run = function(sim)
    local player = sim:join("p1")
    sim:check(sim:now() > 2400000, "boot waits for all 242 MB")
    player:walk_to("blue")
    sim:wait("5s")
    sim:check(sim:state("red") == "loaded" and sim:memory() == 242000000, "nothing is unloaded")
  end,
}
