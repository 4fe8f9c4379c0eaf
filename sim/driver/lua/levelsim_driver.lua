---@meta
-- What a Lua driver is given and returns, for the Lua language server. docs/drivers.md is the guide.
-- Scenes, levels, volumes and objects are names. Players, participants, requests, peers and spaces are
-- numbers. Times are microseconds.

---@alias levelsim.Scope "streaming"|"transitions"|"whole"|"whole_with_saves"
---@alias levelsim.DriverWant "none"|"kept"|"loaded"|"active"
---@alias levelsim.HolderKind "player"|"level"|"script"|"start"|"world"|"volumes"|"peer"
---@alias levelsim.Step "disable"|"activate"|"tear_down"
---@alias levelsim.Vector {x: number, y: number, z: number}|number[]

---@class levelsim.Driver
---@field version 1
---@field scope levelsim.Scope
---@field create? fun(host: levelsim.Host): any What it returns is `self`. Without it, `self` is the host
---Returns when the next tick is due if no input comes first: nil for the next frame, math.huge for never.
---@field tick fun(self: any, tick: levelsim.Tick, inputs: levelsim.Input[]): number?
---@field patience? string The time in which nothing happens after which it is at rest; "1min"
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

---What inputs and commands share. docs/drivers.md says which kind has which field.
---@class levelsim.PortFields
---@field scene? string
---@field level? string
---@field object? string
---@field player? integer
---@field space? integer
---@field who? integer A participant; 0 is streaming
---@field epoch? integer
---@field request? integer
---@field peer? integer
---@field tags? integer One bit a tag; 0 addresses everyone
---@field at? levelsim.Vector
---@field how? string
---@field want? levelsim.DriverWant
---@field step? levelsim.Step
---@field counts? levelsim.Counts
---@field key? string
---@field value? string
---@field data? string

---@class levelsim.Input: levelsim.PortFields
---@field kind levelsim.InputKind
---@field volume? string
---@field script? integer
---@field from? levelsim.Vector
---@field to? levelsim.Vector
---@field start_us? integer
---@field end_us? integer
---@field ok? boolean
---@field enabled? boolean
---@field blocking? boolean
---@field slot? string
---@field back? integer
---@field status? "ok"|"missing"|"full"|"failed"

---@alias levelsim.InputKind
---|"player_arriving"|"player_moved"|"viewpoint_moved"|"player_left"|"read_ended"|"work_done"
---|"scene_unloaded"|"volume_switched"|"script_needs"|"participant_joined"|"participant_left"
---|"ticket_taken"|"reported"|"transition_requested"|"restart_requested"|"save_requested"
---|"restore_requested"|"state_changed"|"object_moved"|"file_ended"|"connected"|"disconnected"|"message"

---@class levelsim.Command: levelsim.PortFields
---@field kind levelsim.CommandKind
---@field holder_kind? levelsim.HolderKind
---@field holder? integer|string
---@field hold? boolean
---@field sliced? boolean
---@field limit_us? number
---@field batch? integer
---@field pool? levelsim.Step
---@field per_frame? integer
---@field phase? string
---@field outcome? "queued"|"started"|"done"|"refused"|"interrupted"|"failed"
---@field reason? string
---@field signal? "loaded"|"complete"|"unloaded"
---@field hud? string
---@field switched? boolean
---@field entries? {scene: string, key: string, value: string}[]
---@field verb? "read"|"write"|"flush"|"rename"|"remove"
---@field path? string
---@field target? string
---@field ordered? boolean

---@alias levelsim.CommandKind
---|"need"|"read"|"await_read"|"cancel_read"|"give_up"|"work"|"unload"|"sweep"|"volume_tests"|"announce"
---|"open_wait"|"close_wait"|"clean_up"|"answer"|"place_level"|"signal_level"|"enter_level"|"show_hud"
---|"reset_scene"|"move_player"|"admit"|"turn_away"|"apply_state"|"save_restored"|"spawn_object"
---|"adopt_object"|"destroy_object"|"recall_object"|"file_op"|"send"|"disconnect"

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

---Goes on with the activation, bodies last, until this frame's activations have taken the budget.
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

---The commands of the current tick do not show yet.
---@param scene string
---@return "unloaded"|"loading"|"loaded"|"activating"|"active"|"deactivating"|"failed"
function Host:scene_state(scene) end

---The greatest of its `script_needs`.
---@param scene string
---@return levelsim.DriverWant
function Host:wanted(scene) end

---Those who are present or arriving.
---@return levelsim.PlayerInfo[]
function Host:players() end

---To the scene's bounds. Infinite if it has none, or the player is absent or in another space.
---@param player integer
---@param scene string
---@return number
function Host:distance(player, scene) end

---Whether the volume is enabled and holds the player's viewpoint.
---@param player integer
---@param volume string
---@return boolean
function Host:in_volume(player, volume) end
