---@meta
-- Declarations of levelsim's scenario API for the Lua language server. docs/reference/lua.md is the manual.

---@alias Duration string With its unit, as "300ms", "2s" or "10min".
---@alias Size string With its unit, as "64MB".
---@alias Names string|string[]
---@alias Point number[]|{x: number, y: number, z: number?}
---@alias Where string|Point|{scene: string, at: Point?} A scene, a point, or a point in a scene.
---@alias Scalar string|number|boolean
---@alias Work Duration|fun(ticket: Ticket)
---@alias Handler Work|{[1]: Work, wait: boolean?}
---@alias Signal "phase"|"level_loaded"|"level_complete"|"level_unloaded"|"hud"|"restore"
---@alias SceneState "unloaded"|"loading"|"loaded"|"activating"|"active"|"deactivating"|"failed"
---@alias Outcome "queued"|"started"|"done"|"refused"|"interrupted"|"failed"
---@alias Phase
---|"boot"|"ready"|"transition.pre"|"transition.main"|"transition.post"
---|"restart.notice"|"restart.pre"|"restart.main"|"restart.post"|"restart.done"

---@class Scenario
---@field world? string The world file, relative to the script.
---@field game? string In its place, the folder of a real game. Such a table is a GameScenario.
---@field run fun(sim: Sim) The story of one run.
---@field runs? integer
---@field expect? Names The kinds of finding that must turn up.
---@field faults? table<string, number> The chance of each fault at each opportunity.
---@field set? table<string, Scalar> Values of the world to replace, by dotted key.
---@field platform? string A preset, or a file relative to the script.
---@field driver? string A shared library or a Lua file that takes the place of core, relative to the script.
---@field limits? {instructions: integer?, memory: Size?}

---@class RoamOptions
---@field players? integer
---@field duration? Duration
---@field actions? Names
---@field remote? integer|boolean How many of the new players get machines of their own; true for all.
---@field platforms? Names For those machines, in turn.

---@class Sim
local sim = {}

---@class Player
---@field name string
---@field remote boolean Whether it has a machine of its own.
---@field machine Machine Its own, or the host.
local player = {}

---@class Machine
---@field name string "host", or its player's.
local machine = {}

---@class Participant
---@field name string
local participant = {}

---@class Ticket
---@field phase Phase
local ticket = {}

---@class Task
local task = {}

---@class Request
local request = {}

---Microseconds since the run began.
---@return integer
function sim:now() end

---Microseconds that were not spent paused.
---@return integer
function sim:game_time() end

---Suspends for that long, and at least one frame.
---@param duration Duration
function sim:wait(duration) end

---The same in game time, which a pause stops.
---@param duration Duration
function sim:wait_game(duration) end

---Suspends until the predicate holds. It is judged once a frame, and may only look.
---@param predicate fun(): any
function sim:wait_until(predicate) end

---Runs the function beside the caller, once the caller has suspended.
---@param body fun()
---@return Task
function sim:spawn(body) end

---Stops game time until the same name resumes it.
---@param name? string
function sim:pause(name) end

---Ends that name's pause.
---@param name? string
function sim:resume(name) end

---@return boolean
function sim:is_paused() end

---Whether `run` has returned.
---@return boolean
function sim:is_settling() end

---A recorded choice that shrinks towards `low`.
---@param low integer
---@param high integer
---@return integer
function sim:int(low, high) end

---A recorded choice that shrinks towards the first item.
---@generic T
---@param list T[]
---@return T
function sim:pick(list) end

---A recorded choice that shrinks towards false.
---@param probability number
---@return boolean
function sim:chance(probability) end

---Must always hold.
---@param ok any
---@param name string
---@return boolean
function sim:check(ok, name) end

---Must hold at least once in the campaign.
---@param ok any
---@param name string
---@return boolean
function sim:sometimes(ok, name) end

---Suspends until the world is ready and the player's ground is active.
---@param name string
---@param options? {at: Where?, speed: number?, viewpoint: Point?, remote: boolean?, platform: string?}
---@return Player
function sim:join(name, options) end

---@param name string
---@return Player?
function sim:player(name) end

---All who have not left, in the order of their first joining.
---@return Player[]
function sim:players() end

---Suspends while players act at random.
---@param options? RoamOptions
function sim:roam(options) end

---Asks, and returns at once.
---@param level string
---@return Request
function sim:transition(level) end

---Asks, and returns at once.
---@param options? {tags: Names?}
---@return Request
function sim:restart(options) end

---Suspends until no transition or restart is running or queued.
function sim:wait_ready() end

---@return boolean
function sim:is_ready() end

---@return Phase
function sim:phase() end

---The level that players are in.
---@return string?
function sim:level() end

---An entry of the level that announced itself last.
---@param key string
---@return Names?
function sim:announced(key) end

---@return string?
function sim:hud() end

---The camera's target.
---@return Point?
function sim:camera() end

---How far the level was moved when it was placed.
---@param level string
---@return Point?
function sim:offset(level) end

---Each call of the listener is a task of its own, which nobody waits for.
---@param signal Signal
---@param listener fun(name: string)
function sim:on(signal, listener) end

---Declares a component that hears phases and is waited for.
---@param name string
---@param handlers table<Phase|"cleanup", Handler>
---@param options? {tags: Names?, scene: string?, clock: "real"|"game"|nil, state: (fun(): any)?}
---@return Participant
function sim:participant(name, handlers, options) end

---Suspends until the participant has no open ticket.
---@param participant Participant|string
function sim:wait_for(participant) end

---@param scene string
---@return SceneState
function sim:state(scene) end

---Suspends until the scene is active, or gives false if its load has failed.
---@param scene string
---@return boolean
function sim:wait_active(scene) end

---Holds a scene until it is released.
---@param scene string
---@param options? {as: "loaded"|"active"|nil, blocking: boolean?, holder: string?}
function sim:need(scene, options) end

---@param scene string
---@param options? {holder: string?}
function sim:release(scene, options) end

---@param volume string
function sim:enable_volume(volume) end

---@param volume string
function sim:disable_volume(volume) end

---@param volume string
---@return boolean
function sim:is_enabled(volume) end

---Makes the next reads of the scene fail.
---@param scene string
---@param count integer
function sim:fail_reads(scene, count) end

---Bytes in use.
---@return integer
function sim:memory() end

---Whether the engine has streaming work under way.
---@return boolean
function sim:is_streaming() end

---Gives false, and sets nothing, unless the scene is active.
---@param scene string
---@param key string
---@param value Scalar
---@return boolean
function sim:set_state(scene, key, value) end

---Gives nil while the scene is not in memory.
---@param scene string
---@param key string
---@return Scalar?
function sim:get_state(scene, key) end

---@param object string
---@param scene string
function sim:move_object(object, scene) end

---@param name string
---@return {scene: string?, carrier: Player?, instances: integer}
function sim:object(name) end

---Suspends until the save has ended.
---@param slot string
---@return boolean ok
---@return string? reason
function sim:save(slot) end

---Suspends until the newest save, or the one `back` before it, has been restored.
---@param slot string
---@param back? integer
---@return boolean ok
---@return string? reason
function sim:restore(slot, back) end

---The game stops, boots again and its players rejoin.
function sim:power_cut() end

---Leaves only that much room for saves; none by default.
---@param room? Size
function sim:fill_disk(room) end

function sim:free_disk() end

---Adds a line to the run's story, and changes nothing else. A table shows what it holds.
---@param ... any
function sim:log(...) end

---Adds the cost of the game's own work to this frame.
---@param duration Duration
function sim:charge(duration) end

---Sets what the work of that name costs in this frame and in all after it.
---@param name string
---@param duration Duration
function sim:charge_each_frame(name, duration) end

---Sets how much memory the data of that name takes, beside the scenes.
---@param name string
---@param size Size
function sim:use_memory(name, size) end

---Reports a number that should be the same whenever the game is back in the same place.
---@param name string
---@param count integer
function sim:count(name, count) end

---Says whether a state holds that must not last. If it holds when the game is at rest, that is a soft lock.
---@param state string
---@param holds boolean
function sim:temporary(state, holds) end

---Closes the session. The host plays on, and remote players may join again.
function sim:shutdown() end

---Suspends; gives true on arrival and false if cut short.
---@param where Where
---@param options? {sprint: boolean?, speed: number?}
---@return boolean
function player:walk_to(where, options) end

---Suspends until the ground there is active.
---@param where Where
---@return boolean
function player:teleport(where) end

---Suspends until all that the destination needs is ready.
---@param where Where
---@return boolean
function player:fast_travel(where) end

---Suspends until the dead player is back; at the entrance by default.
---@param where? Where
---@return boolean
function player:respawn(where) end

---Cuts a walk short.
function player:stop() end

function player:die() end

function player:leave() end

---Moves the viewpoint away from the body.
---@param offset Point
function player:look(offset) end

---@return Point
function player:position() end

---The scene that it stands in.
---@return string?
function player:scene() end

---@return "waiting"|"arriving"|"present"|"dead"|"gone"
function player:presence() end

---@return boolean
function player:is_walking() end

---@param object string
---@return boolean
function player:pick_up(object) end

---@param object string
---@return boolean
function player:drop(object) end

---Sets a value that must survive joins, transitions and saves. Gives false unless the player is in the game.
---@param key string
---@param value? Scalar Without it, the key is unset.
---@return boolean
function player:set_state(key, value) end

---@param key string
---@return Scalar?
function player:get_state(key) end

---The host closes this remote player's connection.
function player:kick() end

---Nothing passes between the host and this remote player for so long.
---@param duration Duration
function player:cut_off(duration) end

---@return Phase
function machine:phase() end

---@return string?
function machine:level() end

---@param level string
---@return Point?
function machine:offset(level) end

---@return string?
function machine:hud() end

---@param scene string
---@return SceneState
function machine:state(scene) end

---@return integer
function machine:memory() end

---@return boolean
function machine:is_streaming() end

---@param scene string
---@param count integer
function machine:fail_reads(scene, count) end

---A client's change goes to the host, and from there to everyone.
---@param scene string
---@param key string
---@param value Scalar
---@return boolean
function machine:set_state(scene, key, value) end

---@param scene string
---@param key string
---@return Scalar?
function machine:get_state(scene, key) end

---@param duration Duration
function machine:charge(duration) end

---@param name string
---@param duration Duration
function machine:charge_each_frame(name, duration) end

---@param name string
---@param size Size
function machine:use_memory(name, size) end

---@param name string
---@param count integer
function machine:count(name, count) end

---@param state string
---@param holds boolean
function machine:temporary(state, holds) end

---Declares a component on this machine.
---@param name string
---@param handlers table<Phase|"cleanup", Handler>
---@param options? {tags: Names?, scene: string?, clock: "real"|"game"|nil}
---@return Participant
function machine:participant(name, handlers, options) end

---Ends its tasks, and it hears no more phases.
function participant:destroy() end

---Reports, which takes the participant off the wait list.
function ticket:done() end

function task:cancel() end

---@return boolean
function task:is_over() end

---Gives nil until the driver has answered.
---@return Outcome?
function request:outcome() end

---@return string?
function request:reason() end
