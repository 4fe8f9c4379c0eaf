-- Each verb waits for its time, in seconds, and then acts. Where this platform keeps a player or the world
-- waiting for longer than the log's did, all that follows is that much later.
local function playback(sim)
  local verbs, busy, due, lag = {}, {}, 0, 0

  local function hold_until(is_over)
    if is_over() then return end
    sim:wait_until(is_over)
    lag = math.max(lag, sim:now() - due)
  end

  local function hold_for(name)
    hold_until(function()
      local player = sim:player(name)
      return not busy[name] and (not player or player:presence() == "present" or player:presence() == "dead")
    end)
  end

  -- Points are as authored. Nil for one in a level that the players have left.
  local function locate(place)
    hold_until(function() return sim:level() == place.level or sim:is_ready() end)
    if sim:level() ~= place.level then return nil end
    local offset = place.level and sim:offset(place.level) or { 0, 0, 0 }
    local point = { place[1] + offset[1], place[2] + offset[2], place[3] + offset[3] }
    return place.scene and { scene = place.scene, at = point } or point
  end

  -- Beside the story, since a move waits for its end.
  local function order(name, act)
    sim:spawn(function()
      local player = sim:player(name)
      if player then act(player) end
    end)
  end

  local function arrive(name, act)
    local token = {}
    busy[name] = token
    sim:spawn(function()
      act(sim:player(name))
      if busy[name] == token then busy[name] = nil end
    end)
  end

  function verbs.join(name, place, remote)
    local at = locate(place)
    arrive(name, function() sim:join(name, { at = at, remote = remote }) end)
  end

  function verbs.walk(name, place, speed)
    hold_for(name)
    local to = locate(place)
    hold_for(name)
    if to then order(name, function(player) player:walk_to(to, { speed = speed }) end) end
  end

  -- A door that cannot be reached on foot from where the player is becomes a teleport.
  function verbs.door(name, place)
    hold_for(name)
    local to = locate(place)
    if not to then return end
    arrive(name, function(player)
      if player and not pcall(player.walk_to, player, to) then player:teleport(to) end
    end)
    hold_for(name)
  end

  for _, verb in ipairs({ "teleport", "fast_travel", "respawn" }) do
    verbs[verb] = function(name, place)
      hold_for(name)
      local to = locate(place)
      if not to and verb ~= "respawn" then return end
      arrive(name, function(player) return player and player[verb](player, to) end)
    end
  end

  verbs.arrived = hold_for
  function verbs.look(name, offset) order(name, function(player) player:look(offset) end) end
  function verbs.die(name) order(name, function(player) player:die() end) end
  function verbs.leave(name)
    busy[name] = nil
    order(name, function(player) player:leave() end)
  end
  function verbs.ready() hold_until(function() return sim:is_ready() end) end
  function verbs.finish() end
  for _, verb in ipairs({ "transition", "restart", "power_cut", "enable_volume", "disable_volume" }) do
    verbs[verb] = function(...) sim[verb](sim, ...) end
  end

  local timed = {}
  for name, verb in pairs(verbs) do
    timed[name] = function(seconds, ...)
      due = math.floor(seconds * 1e6 + 0.5)
      if due + lag > sim:now() then sim:wait(due + lag - sim:now() .. "us") end
      verb(...)
    end
  end
  return timed
end

return playback
