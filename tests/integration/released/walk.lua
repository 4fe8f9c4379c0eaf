-- The cave is late and hitches for a player who walks there, and one run in three fails a check.
return {
  world = "world.yaml",
  runs = 12,
  run = function(sim)
    local player = sim:join("p1", { at = { 10, 10 } })
    if sim:chance(0.5) then
      player:walk_to({ 150, 10 })
      sim:wait("15s")
    end
    sim:check(sim:int(1, 3) < 3, "unlucky")
  end,
}
