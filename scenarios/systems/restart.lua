-- A restart: the notice, three phases, the clean-up call, and a level as after a fresh load.
return {
  world = "worlds/levels.yaml",
  run = function(sim)
    local sparks, fuse, calls = 0, nil, {}
    local function note(text) return function() calls[#calls + 1] = text end end
    sim:participant("bomb", {
      ["restart.notice"] = function() fuse:cancel() end, -- multi-frame work stops here
      ["restart.main"] = function(ticket)
        sparks = 0
        ticket:done()
      end,
      cleanup = note("bomb cleaned"),
    }, { tags = "hazards", state = function() return sparks end })
    sim:participant("music", {
      ["restart.pre"] = { note("music heard"), wait = false },
      ["restart.post"] = "1s",
    }, { tags = "audio" })
    sim:participant("ghost", { ["restart.pre"] = "1h" }):destroy() -- dead ones are skipped

    local player = sim:join("p1")
    fuse = sim:spawn(function()
      while true do
        sim:wait("100ms")
        sparks = sparks + 1
      end
    end)
    sim:set_state("menu_main", "lever", "pulled")
    player:walk_to({ 2, 2 })

    sim:restart()
    sim:wait_ready()
    sim:check(table.concat(calls, ", ") == "music heard, bomb cleaned", "calls")
    sim:check(player:position().x == 10, "the player is back at the entrance")
    sim:check(sim:get_state("menu_main", "lever") == nil, "the level is as after a fresh load")

    local began = sim:now()
    sim:restart({ tags = "hazards" })
    sim:wait_ready()
    sim:check(sim:now() - began < 1000000 and #calls == 3, "only the hazards took part")
  end,
}
