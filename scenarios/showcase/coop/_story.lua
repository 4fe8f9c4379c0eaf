-- Ada hosts. One friend quits while the raid loads, and one turns up late, in the middle of it.
-- It returns whether that one found the keep's gate as Ada had left it.

return function(sim)
  local ada = sim:join("ada")
  local ben = sim:join("ben", { platform = "console.yaml" })
  local cy = sim:join("cy", { platform = "handheld.yaml" })
  sim:participant("fade", { ["transition.main"] = "600ms" })
  cy.machine:participant("shaders", { ["transition.pre"] = "2s" })

  sim:transition("raid")
  sim:wait(sim:int(200, 2000) .. "ms")
  ben:leave()
  sim:wait_ready()

  local origin = sim:offset("raid")
  ada:walk_to({ origin.x + 250, origin.y + 20 }, { sprint = true })
  sim:set_state("keep", "gate", "open")

  local dee = sim:join("dee", { remote = true })
  dee:walk_to({ origin.x + 250, origin.y + 20 }, { sprint = true })
  local found_open = dee.machine:get_state("keep", "gate") == "open"

  sim:transition("camp")
  sim:join("ben") -- back on the same machine, while the others are on their way home
  sim:wait_ready()
  return found_open
end
