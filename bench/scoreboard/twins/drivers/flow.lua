-- A game's own transitions and restarts, for levels or an open world. `flaws` says what it gets wrong.
local Flow = {}
Flow.__index = Flow

local following = {
  ["transition.pre"] = "transition.main",
  ["transition.main"] = "transition.post",
  ["restart.notice"] = "restart.pre",
  ["restart.pre"] = "restart.main",
  ["restart.main"] = "restart.post",
  ["restart.post"] = "restart.done",
}

function Flow:give(kind, command)
  command.kind = kind
  self.host:command(command)
end

function Flow:announce(phase)
  self.phase, self.epoch = phase, self.epoch + 1
  self:give("announce", { phase = phase, epoch = self.epoch })
end

function Flow:scene_of(level) return self.host.world.level[level].scene end

function Flow:gather()
  for _, player in ipairs(self.level and self.host:players() or {}) do
    self:give("move_player", { player = player.id, space = self.entrance.space, at = self.entrance.at })
  end
end

-- Each level has its own place in a row, and a listener that runs in every frame.
function Flow:enter(name)
  local level = self.host.world.level[name]
  local east = 1000 * level.space
  self.old, self.level = self.level, name
  local at = level.entrance
  self.entrance = { space = level.space, at = { at.x + east, at.y, at.z } }
  self:give("place_level", { level = name, at = { east, 0, 0 } })
  self:give("signal_level", { level = name, signal = "loaded" })
  self:give("enter_level", { level = name, at = self.entrance.at })
  self:listen(1)
end

function Flow:listen(more)
  self.listeners = self.listeners + more
  self.host:charge_each_frame("listeners", 20 * self.listeners)
end

function Flow:reset()
  for _, scene in ipairs(self.host.world.scenes) do
    local is_skipped = self.flaws.resets_only_loaded and self.host:scene_state(scene.name) == "unloaded"
    if scene.level == self.level and not is_skipped then self:give("reset_scene", { scene = scene.name }) end
  end
end

function Flow:start(job)
  if self.flaws.shares_target then job.level = job.level and self.latest_level end
  local is_pointless = job.level and job.level == self.level
  if not is_pointless or self.flaws.fades_before_refusing then self.host:temporary("faded out", true) end
  if is_pointless then return self:give("answer", { request = job.request, outcome = "refused" }) end
  self.job = job
  self:give("answer", { request = job.request, outcome = "started" })
  self:announce(job.level and "transition.pre" or "restart.notice")
  if job.level then self.host:need(self:scene_of(job.level), "level", job.level, "active") end
  self.coins_at_start = self.coins
end

function Flow:finish()
  if self.job.level then
    self:give("signal_level", { level = self.old, signal = "unloaded" })
    if not self.flaws.keeps_listeners then self:listen(-1) end
    -- The new level has a new avatar, which is given the old one's coins.
    local coins = self.flaws.copies_coins_early and self.coins_at_start or self.coins
    if coins then
      self:give("apply_player_state", { player = coins.player, key = "coins", value = coins.value })
    end
  end
  self:give("answer", { request = self.job.request, outcome = "done" })
  self.host:temporary("faded out", false)
  self:announce("ready")
end

function Flow:is_waiting()
  if self.phase == "transition.pre" then
    return self.host:scene_state(self:scene_of(self.job.level)) ~= "active"
  end
  if self.phase == "transition.post" then
    return self.host:scene_state(self:scene_of(self.old)) ~= "unloaded"
  end
  for _, player in ipairs(self.host:players()) do
    if player.arriving then return true end
  end
  return false
end

function Flow:boot()
  local world = self.host.world
  if not self.phase then
    self:announce("boot")
    if world.start_level then self.host:need(world.start, "level", world.start_level, "active") end
  elseif self.host:scene_state(world.start) == "active" then
    if world.start_level then self:enter(world.start_level) end
    self:announce("ready")
  end
end

function Flow:step()
  if not self.phase or self.phase == "boot" then return self:boot() end
  if self.phase == "ready" then return self.queue[1] and self:start(table.remove(self.queue, 1)) end
  if self:is_waiting() then return end
  if not following[self.phase] then return self:finish() end
  self:announce(following[self.phase])
  if self.phase == "transition.main" then self:enter(self.job.level) end
  if self.phase == "restart.main" then self:reset() end
  if self.phase:find("main") then self:gather() end
  if self.phase == "transition.post" then
    self.host:need(self:scene_of(self.old), "level", self.old, "none")
  end
end

function Flow:tick(_, inputs)
  for _, input in ipairs(inputs) do
    if input.request then
      self.queue[#self.queue + 1] = input
      self.latest_level = input.level or self.latest_level
      self:give("answer", { request = input.request, outcome = "queued" })
    elseif input.kind == "player_state_changed" then
      self.coins = input
    elseif input.kind == "player_left" then
      self.joining[input.player] = nil
    elseif input.kind == "player_arriving" and input.how == "join" and not self.joining[input.player] then
      self.joining[input.player] = true
      if self.flaws.gathers_on_join then self:gather() end
    end
  end
  self:step()
  return self.phase == "ready" and not self.queue[1] and math.huge or nil
end

return function(flaws)
  return {
    version = 1,
    scope = "transitions",
    create = function(host)
      local flow = { host = host, flaws = flaws, epoch = 0, listeners = 0, queue = {}, joining = {} }
      return setmetatable(flow, Flow)
    end,
    tick = Flow.tick,
  }
end
