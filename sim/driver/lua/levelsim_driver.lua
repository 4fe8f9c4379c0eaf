---@meta
-- What a Lua driver is given and returns, for the Lua language server. See docs/reference/drivers.md.
-- Scenes, levels, volumes and objects are names. Players, participants, requests, peers and spaces are
-- numbers. Times are microseconds.

---@alias levelsim.Scope "streaming"|"transitions"|"whole"|"whole_with_saves"
---@alias levelsim.Vector {x: number, y: number, z: number}|number[]

---@class levelsim.Driver
---@field version 1
---@field scope levelsim.Scope
---@field create? fun(host: levelsim.Host): any What it returns is `self`. Without it, `self` is the host
---Returns when the next tick is due if no input comes first: nil for the next frame, math.huge for never.
---@field tick fun(self: any, tick: levelsim.Tick, inputs: levelsim.Input[]): number?
---@field patience? string The driver is at rest after this long without activity; "1min" by default
---@field limits? {instructions?: integer, memory?: string} The instructions are for each call

---@class levelsim.Tick
---@field now_us integer
---@field game_now_us integer Stands still during a pause
---@field allowance_us integer What the game's own work leaves of the frame
---@field ceiling? integer Bytes that scenes may take
---@field paused boolean
---@field client boolean This machine joins another's game

---@class levelsim.Counts
---@field objects? integer
---@field scripts? integer
---@field colliders? integer
---@field bodies? integer

-- BEGIN GENERATED kinds, from levelsim/port.h
---@alias levelsim.Arrival "join"|"teleport"|"fast_travel"|"respawn"|"carried"
---@alias levelsim.Departure "left"|"died"
---@alias levelsim.DriverOutcome "queued"|"started"|"done"|"refused"|"interrupted"|"failed"
---@alias levelsim.DriverParting "left"|"kicked"|"shutdown"|"silent"
---@alias levelsim.DriverPhase
---|"boot"
---|"ready"
---|"transition.pre"
---|"transition.main"
---|"transition.post"
---|"restart.notice"
---|"restart.pre"
---|"restart.main"
---|"restart.post"
---|"restart.done"
---@alias levelsim.DriverWant "none"|"kept"|"loaded"|"active"
---@alias levelsim.FileStatus "ok"|"missing"|"full"|"failed"
---@alias levelsim.FileVerb "read"|"write"|"flush"|"rename"|"remove"
---@alias levelsim.HolderKind "player"|"level"|"script"|"start"|"world"|"volumes"|"peer"
---@alias levelsim.LevelSignal "loaded"|"complete"|"unloaded"
---@alias levelsim.Step "disable"|"activate"|"tear_down"
---@alias levelsim.WaitEnd "reported"|"timeout"|"gone"|"interrupted"

---docs/reference/drivers.md says which kind has which fields.
---@class levelsim.Input
---@field kind levelsim.InputKind
---@field at? levelsim.Vector
---@field back? integer
---@field blocking? boolean
---@field counts? levelsim.Counts
---@field data? string
---@field enabled? boolean
---@field end_us? integer
---@field epoch? integer
---@field from? levelsim.Vector
---@field how? levelsim.Arrival|levelsim.Departure|levelsim.DriverParting
---@field key? string
---@field level? string
---@field object? string
---@field ok? boolean
---@field peer? integer
---@field player? integer
---@field request? integer
---@field scene? string
---@field script? integer
---@field slot? string
---@field space? integer
---@field start_us? integer
---@field status? levelsim.FileStatus
---@field step? levelsim.Step
---@field tags? integer
---@field to? levelsim.Vector
---@field value? string
---@field volume? string
---@field want? levelsim.DriverWant
---@field who? integer

---@alias levelsim.InputKind
---|"player_arriving"
---|"player_moved"
---|"viewpoint_moved"
---|"player_left"
---|"read_ended"
---|"work_done"
---|"scene_unloaded"
---|"volume_switched"
---|"script_needs"
---|"participant_joined"
---|"participant_left"
---|"ticket_taken"
---|"reported"
---|"transition_requested"
---|"restart_requested"
---|"save_requested"
---|"restore_requested"
---|"state_changed"
---|"object_moved"
---|"file_ended"
---|"connected"
---|"disconnected"
---|"message"
---|"dead_player_left"
---|"player_state_changed"

---docs/reference/drivers.md says which kind has which fields.
---@class levelsim.Command
---@field kind levelsim.CommandKind
---@field at? levelsim.Vector
---@field batch? integer
---@field bytes? integer
---@field cost_us? number
---@field count? integer
---@field counts? levelsim.Counts
---@field data? string
---@field entries? {scene: string, key: string, value: string}[]
---@field epoch? integer
---@field hold? boolean
---@field holder? integer|string
---@field holder_kind? levelsim.HolderKind
---@field holds? boolean
---@field how? levelsim.WaitEnd
---@field hud? string
---@field key? string
---@field level? string
---@field limit_us? number
---@field object? string
---@field ordered? boolean
---@field outcome? levelsim.DriverOutcome
---@field path? string
---@field peer? integer
---@field per_frame? integer
---@field phase? levelsim.DriverPhase
---@field player? integer
---@field pool? levelsim.Step
---@field reason? string
---@field request? integer
---@field scene? string
---@field signal? levelsim.LevelSignal
---@field sliced? boolean
---@field space? integer
---@field step? levelsim.Step
---@field switched? boolean
---@field tags? integer
---@field target? string
---@field text? string
---@field value? string
---@field verb? levelsim.FileVerb
---@field want? levelsim.DriverWant
---@field who? integer

---@alias levelsim.CommandKind
---|"need"
---|"read"
---|"await_read"
---|"cancel_read"
---|"give_up"
---|"work"
---|"unload"
---|"sweep"
---|"volume_tests"
---|"announce"
---|"open_wait"
---|"close_wait"
---|"clean_up"
---|"answer"
---|"place_level"
---|"signal_level"
---|"enter_level"
---|"show_hud"
---|"reset_scene"
---|"move_player"
---|"admit"
---|"turn_away"
---|"apply_state"
---|"save_restored"
---|"spawn_object"
---|"adopt_object"
---|"destroy_object"
---|"recall_object"
---|"file_op"
---|"send"
---|"disconnect"
---|"apply_player_state"
---|"kill_player"
---|"log"
---|"charge"
---|"charge_each_frame"
---|"use_memory"
---|"count"
---|"temporary"
-- END GENERATED

---@class levelsim.SceneInfo
---@field name string
---@field space integer
---@field bounds? {min: levelsim.Vector, max: levelsim.Vector}
---@field size integer
---@field memory integer
---@field counts levelsim.Counts
---@field level? string
---@field persistent boolean
---@field neighbours string[]

---@class levelsim.LevelInfo
---@field name string
---@field space integer
---@field scene string
---@field sublevels string[]
---@field next string[]
---@field entrance levelsim.Vector As authored
---@field padding number Between it and the level before it
---@field directions table<string, string> Where each of `next` is placed, as "+y"
---@field announces {key: string, values: string[]}[]

---@alias levelsim.VolumeInfo {name: string, space: integer, scenes: string[]}
---@alias levelsim.ObjectInfo {name: string, origin: string}

---Each kind of thing comes as a list, and by name.
---@class levelsim.WorldInfo
---@field scenes levelsim.SceneInfo[]
---@field scene table<string, levelsim.SceneInfo>
---@field levels levelsim.LevelInfo[]
---@field level table<string, levelsim.LevelInfo>
---@field volumes levelsim.VolumeInfo[]
---@field volume table<string, levelsim.VolumeInfo>
---@field objects levelsim.ObjectInfo[]
---@field object table<string, levelsim.ObjectInfo>
---@field start string
---@field start_level? string
---@field load_radius number
---@field unload_us integer
---@field timeout_us? integer
---@field padding number
---@field loading_screen boolean
---@field cancels_loads boolean

---@class levelsim.PlayerInfo
---@field id integer
---@field arriving boolean
---@field space integer
---@field at levelsim.Vector
---@field authored levelsim.Vector Without its level's offset, as the world's bounds are

---@class levelsim.Host
---@field world levelsim.WorldInfo
local Host = {}

---@param command levelsim.Command
function Host:command(command) end

---@param scene string
function Host:read(scene) end

---Continues the activation, bodies last, until this frame's activations have taken the budget.
---@param scene string
---@param budget_us? number Without it, all that is left
function Host:activate(scene, budget_us) end

---@param scene string
function Host:unload(scene) end

---@param scene string
---@param holder_kind levelsim.HolderKind
---@param holder integer|string A level's name, or else a number
---@param want levelsim.DriverWant
function Host:need(scene, holder_kind, holder, want) end

---Adds a line to the run's story, and changes nothing else. It may be called in `create` too.
---@param ... any A table shows what it holds
function Host:log(...) end

---Adds the cost of the driver's own work to this frame.
---@param cost_us number
function Host:charge(cost_us) end

---Sets what the work of that name costs in this frame and in all after it.
---@param name string
---@param cost_us number
function Host:charge_each_frame(name, cost_us) end

---Sets how much memory the data of that name takes, beside the scenes.
---@param name string
---@param bytes integer
function Host:use_memory(name, bytes) end

---Reports a number that should be the same whenever the game is back in the same place.
---@param name string
---@param count integer
function Host:count(name, count) end

---Says whether a state holds that must not last. If it holds when the game is at rest, that is a soft lock.
---@param state string
---@param holds boolean
function Host:temporary(state, holds) end

---The commands of the current tick do not show yet.
---@param scene string
---@return "unloaded"|"loading"|"loaded"|"activating"|"active"|"deactivating"|"failed"
function Host:scene_state(scene) end

---The greatest want among the scene's `script_needs`.
---@param scene string
---@return levelsim.DriverWant
function Host:wanted(scene) end

---The players who are present or arriving.
---@return levelsim.PlayerInfo[]
function Host:players() end

---The player's distance to the scene's bounds. It is infinite if the scene has no bounds, or the player is
---absent or in another space.
---@param player integer
---@param scene string
---@return number
function Host:distance(player, scene) end

---Whether the volume is enabled and holds the player's viewpoint.
---@param player integer
---@param volume string
---@return boolean
function Host:in_volume(player, volume) end
