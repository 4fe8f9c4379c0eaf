-- Every shape and usage of volume, a viewpoint, a locked door, and both forms of hysteresis.
return {
  world = "worlds/gallery.yaml",
  set = { ["platform.disk.latency"] = "1ms" }, -- so that the blocking loads fit a frame
  run = function(sim)
    local player = sim:join("p1", { at = { 10, 20 } })
    local function at(x, y, scene, state, name)
      player:walk_to({ x, y })
      sim:wait("2s")
      sim:check(sim:state(scene) == state, name)
    end

    at(88, 20, "statue", "unloaded", "outside the rotated box, and the preview volume is ignored")
    at(109, 29, "statue", "active", "inside the rotated box")

    at(175, 20, "fountain", "loaded", "load_hidden")
    at(200, 20, "fountain", "active", "shown beats hidden")
    at(225, 20, "fountain", "loaded", "hidden again")

    at(292, 20, "roof", "loaded", "load leaves it hidden")
    at(300, 20, "roof", "active", "block_and_show")
    at(308, 20, "roof", "active", "load leaves it shown")

    at(400, 20, "vault", "unloaded", "the door is locked")
    sim:enable_volume("past_door")
    at(400, 20, "vault", "loaded", "the door is open")
    sim:disable_volume("past_door")
    at(400, 20, "vault", "unloaded", "locked again")

    at(480, 20, "mural", "unloaded", "the body is outside")
    local function glance()
      player:look({ 20, 0 })
      sim:wait_active("mural")
      player:look({ 0, 0 })
      sim:wait("100ms")
      return sim:state("mural")
    end
    sim:check(glance() == "unloaded", "min_interval lets a first unload through at once")
    sim:check(glance() == "active", "and holds back the next")
  end,
}
