-- Two players set off for opposite ends of the map. One dies there, and the other goes to meet it.
return function(sim)
  local ada, ben = sim:join("ada"), sim:join("ben")

  ada:walk_to({ 65, 30 })
  ada:walk_to("village")
  sim:check(sim:state("marsh") == "unloaded", "turning back between the gates loads nothing")

  local going_west = sim:spawn(function() ben:walk_to("peaks", { sprint = true }) end)
  ada:walk_to("ruins")
  sim:wait_until(function() return going_west:is_over() end)
  sim:wait("10s")
  sim:check(sim:state("peaks") == "active" and sim:state("ruins") == "active", "each has its own region")
  sim:check(sim:state("marsh") == "unloaded", "the far gates release what lies behind")

  ben:die()
  ben:respawn({ scene = "marsh", at = { 420, 30 } })
  ada:walk_to("marsh")
  sim:check(sim:state("peaks") == "unloaded", "a death releases what that player alone held")
  sim:check(sim:state("ruins") == "active", "a respawn past the gates needs what a walk there would")
end
