---@meta
-- Declarations of a real game's scenario API for the Lua language server. docs/reference/games.md is the
-- manual.

---@class GameScenario
---@field game string The project's folder, relative to the script.
---@field run fun(sim: Game) The story of one run.
---@field runs? integer
---@field expect? Names The kinds of finding that must turn up.
---@field faults? table<string, number> The chance of each fault at each opportunity.
---@field set? table<string, Scalar> `player`, `leave_alone`, and values of the platform by dotted key.
---@field platform? string A preset, or a file relative to the script.
---@field limits? {instructions: integer?, memory: Size?}

---@class Game
local game = {}

---Waits until the button can be pressed, and clicks it. Without `within`, a failure is a finding.
---@param button string Its text, or the end of its path.
---@param within? Duration
---@return boolean
function game:press(button, within) end

---Taps an action of the project or a key such as "key F2", or holds it for that long.
---@param action string
---@param duration? Duration
function game:send(action, duration) end

---Walks into a trigger, or up to any other object. Without `within`, a failure is a finding.
---@param object string Its name, or the end of its path.
---@param within? Duration
---@return boolean
function game:walk_to(object, within) end

---Lets the game run for that long, and at least one frame.
---@param duration Duration
function game:wait(duration) end

---Waits until a copy of the scene is in the game. Without `within`, a failure is a finding.
---@param scene string The end of its file's path, with or without the extension.
---@param within? Duration
---@return boolean
function game:wait_for_scene(scene, within) end

---Waits until no load is in flight and nothing has changed for a while.
---@return boolean came_to_rest
function game:wait_for_rest() end

---Whether a copy of the scene is in the game.
---@param scene string
---@return boolean
function game:has_scene(scene) end

---A property such as "health" or "position:x", or nil if there is no such object.
---@param object string
---@param property string
---@return Scalar?
function game:read(object, property) end

---Calls a method of the game's, and returns its result.
---@param object string
---@param method string
---@param arguments? Scalar[]
---@return Scalar?
function game:call(object, method, arguments) end

---Lets the player roam, for at most 40 s unless the duration says otherwise.
---@param options? {duration: Duration?}
function game:roam(options) end

---Microseconds since the run began.
---@return integer
function game:now() end

---A recorded choice from `low` to `high`.
---@param low integer
---@param high integer
---@return integer
function game:int(low, high) end

---A recorded choice of one item.
---@generic T
---@param list T[]
---@return T
function game:pick(list) end

---A recorded choice that is true with that probability.
---@param probability number
---@return boolean
function game:chance(probability) end

---An `assertion` finding unless `ok`.
---@param ok any
---@param name string
---@return boolean
function game:check(ok, name) end

---An `unreached` finding unless `ok` holds in some run of the campaign.
---@param ok any
---@param name string
---@return boolean
function game:sometimes(ok, name) end
