-- A driver with a bug to shrink: only the last player's distance counts.
return {
  version = 1,
  scope = "streaming",
  tick = function(host)
    local players = host:players()
    for _, scene in ipairs(host.world.scenes) do
      local near = false
      for _, player in ipairs(players) do near = host:distance(player.id, scene.name) < 60 end
      local wanted = near or host:wanted(scene.name) ~= "none"

      local state = host:scene_state(scene.name)
      if wanted and state == "unloaded" then host:read(scene.name) end
      if state == "loaded" or state == "activating" then host:activate(scene.name, 3000) end
      if not wanted and state == "active" then host:unload(scene.name) end
    end
  end,
}
