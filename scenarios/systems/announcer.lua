-- A level announces its data when its main scene comes up. The HUD is switched only if it differs.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    local huds = {}
    sim:on("hud", function(hud) huds[#huds + 1] = hud end)
    sim:join("p1")

    sim:transition("dock")
    sim:check(sim:announced("ambient") == nil, "a missing entry is not an error")
    sim:wait_ready()
    sim:check(sim:announced("ambient") == "gulls" and sim:announced("win")[2] == "crate", "entries")
    sim:check(sim:announced("sublevels")[1] == "dock_puzzle", "sublevels")
    sim:check(sim:memory() == 63e6, "the extra asset is loaded with the level")

    sim:transition("ship")
    sim:wait_ready()
    sim:check(table.concat(huds, " ") == "front_end puzzle" and sim:hud() == "puzzle", "the same HUD stays")
  end,
}
