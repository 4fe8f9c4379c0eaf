-- Two players split up: one holds the gatehouse while the other fetches the key. Then both open the treasury.

-- A fight that swings to and fro across x.
local function fight(player, x)
  for _ = 1, 4 do
    player:walk_to({ x + 3, 20 })
    player:walk_to({ x - 3, 20 })
  end
end

return function(sim)
  sim:disable_volume("near_treasury") -- the door is locked
  local ada, ben = sim:join("ada"), sim:join("ben")

  -- One fight on the edge of the generous courtyard volume, and one on the edge of the tight one.
  ada:walk_to({ 30, 20 })
  ben:walk_to({ 30, 20 })
  fight(ada, 35)
  fight(ada, 76)

  ada:walk_to("hall", { sprint = true })
  ada:walk_to({ 278, 20 })
  sim:wait("3s")
  sim:check(sim:state("treasury") == "unloaded", "nothing is read behind the locked door")
  sim:check(sim:state("gatehouse") == "active" and sim:state("hall") == "active", "each view has its room")

  ada:walk_to("tower")
  sim:set_state("tower", "key", "taken")
  local catching_up = sim:spawn(function() ben:walk_to("hall", { sprint = true }) end)
  ada:walk_to("hall")
  sim:wait_until(function() return catching_up:is_over() end)

  ada:walk_to({ 278, 20 })
  sim:enable_volume("near_treasury")
  sim:wait_active("treasury") -- the door swings open only once there is a room behind it
  ada:walk_to("treasury")
  ben:walk_to("treasury")
  sim:check(sim:state("gatehouse") == "unloaded", "what both have left is unloaded")
end
