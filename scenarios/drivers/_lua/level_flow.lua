-- A game's transitions and restarts. Core streams the scenes that it needs, and admits the players.
-- It has room for one waiting request, and the bug is what becomes of that request when another comes.

---@class LevelFlow
---@field host levelsim.Host
local Flow = {}
Flow.__index = Flow

function Flow:announce(phase)
  self.phase, self.epoch, self.awaited = phase, self.epoch + 1, {}
  self.host:command({ kind = "announce", phase = phase, epoch = self.epoch })
end

function Flow:answer(job, outcome, reason)
  self.host:command({ kind = "answer", request = job.request, outcome = outcome, reason = reason })
end

function Flow:signal(level, signal)
  self.host:command({ kind = "signal_level", level = level.name, signal = signal })
end

local function scenes_of(level)
  return { level.scene, table.unpack(level.sublevels) }
end

function Flow:hold(level, want)
  for _, scene in ipairs(scenes_of(level)) do self.host:need(scene, "level", level.name, want) end
end

-- How many of the level's scenes are in that state, and whether all are.
function Flow:count(level, state)
  local count, scenes = 0, scenes_of(level)
  for _, scene in ipairs(scenes) do
    if self.host:scene_state(scene) == state then count = count + 1 end
  end
  return count, count == #scenes
end

-- A new level goes north of the current level, if there is one.
function Flow:enter(level)
  local world = self.host.world
  if self.level then
    local edge = world.scene[self.level.scene].bounds.max.y + self.north + world.padding
    self.north = edge - world.scene[level.scene].bounds.min.y
  end
  self.old, self.level = self.level, level
  self.door = { level.entrance.x, level.entrance.y + self.north, level.entrance.z }
  self.host:command({ kind = "place_level", level = level.name, at = { 0, self.north, 0 } })
  self:signal(level, "loaded")
  self:signal(level, "complete")
  self.host:command({ kind = "enter_level", level = level.name, at = self.door })
end

function Flow:carry_players()
  for _, player in ipairs(self.host:players()) do
    self.host:command({ kind = "move_player", player = player.id, space = self.level.space, at = self.door })
  end
end

function Flow:is_anyone_arriving()
  for _, player in ipairs(self.host:players()) do
    if player.arriving then return true end
  end
  return false
end

function Flow:finish(outcome, reason)
  self:answer(self.job, outcome, reason)
  self:announce("ready")
end

-- What ends each phase, once nobody is on its wait list.
local steps = {
  ["boot"] = function(self)
    if not select(2, self:count(self.target, "active")) then return end
    self:enter(self.target)
    self:announce("ready")
  end,
  ["ready"] = function(self)
    self.job, self.waiting = self.waiting, nil
    if not self.job then return end
    self.target = self.job.level and self.host.world.level[self.job.level]
    if self.target == self.level then return self:answer(self.job, "refused", "we are there already") end
    self:answer(self.job, "started")
    self:announce(self.target and "transition.pre" or "restart.notice")
    if self.target then self:hold(self.target, "active") end
  end,
  ["transition.pre"] = function(self)
    if self:count(self.target, "failed") > 0 then
      self:hold(self.target, "none")
      self:finish("failed", "a scene failed to load")
    elseif select(2, self:count(self.target, "active")) then
      self:announce("transition.main")
      self:enter(self.target)
      self:carry_players()
    end
  end,
  ["transition.main"] = function(self)
    if self:is_anyone_arriving() then return end
    self:announce("transition.post")
    self:hold(self.old, "none")
  end,
  ["transition.post"] = function(self)
    local shared = {}
    for _, scene in ipairs(self.level.sublevels) do shared[scene] = true end
    for _, scene in ipairs(scenes_of(self.old)) do
      if not shared[scene] and self.host:scene_state(scene) ~= "unloaded" then return end
    end
    self:signal(self.old, "unloaded")
    self:finish("done")
  end,
  ["restart.notice"] = function(self) self:announce("restart.pre") end,
  ["restart.pre"] = function(self)
    self:announce("restart.main")
    for _, scene in ipairs(scenes_of(self.level)) do
      self.host:command({ kind = "reset_scene", scene = scene })
    end
    self:carry_players()
  end,
  ["restart.main"] = function(self)
    if not self:is_anyone_arriving() then self:announce("restart.post") end
  end,
  ["restart.post"] = function(self) self:announce("restart.done") end,
  ["restart.done"] = function(self) self:finish("done") end,
}

---@param input levelsim.Input
function Flow:hear(input)
  if input.kind == "transition_requested" or input.kind == "restart_requested" then
    if self.waiting and self.fixed then self:answer(self.waiting, "interrupted", "a later request came") end
    self.waiting = input
  elseif input.kind == "ticket_taken" and input.epoch == self.epoch then
    self.awaited[input.who] = true
  elseif input.kind == "reported" and input.epoch == self.epoch then
    self.awaited[input.who] = nil
  elseif input.kind == "participant_left" and self.awaited[input.who] then
    self.awaited[input.who] = nil
    self.host:command({ kind = "close_wait", who = input.who, epoch = self.epoch, how = "gone" })
  end
end

function Flow:tick(_, inputs)
  for _, input in ipairs(inputs) do self:hear(input) end
  local epoch = self.epoch
  if not self.phase then
    self:announce("boot")
    self:hold(self.target, "active")
  elseif not next(self.awaited) then
    steps[self.phase](self)
  end
  -- All else that the driver waits for comes as an input.
  return self.epoch == epoch and math.huge or nil
end

---@return levelsim.Driver
return function(fixed)
  return {
    version = 1,
    scope = "transitions",
    create = function(host)
      local first = assert(host.world.level[host.world.start_level], "the world must start in a level")
      return setmetatable({ host = host, fixed = fixed, target = first, epoch = 0, north = 0 }, Flow)
    end,
    tick = Flow.tick,
  }
end
