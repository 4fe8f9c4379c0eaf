# core's manager. Inputs and commands are dictionaries with the fields of levelsim/c/port.h. A point is
# [x, y, z], counts are [objects, scripts, colliders, bodies], and no id is -1.
extends Reference

enum Count { OBJECTS, SCRIPTS, COLLIDERS, BODIES }

# BEGIN GENERATED kinds, from levelsim/port.h
enum In {
	PLAYER_ARRIVING = 1, PLAYER_MOVED, VIEWPOINT_MOVED, PLAYER_LEFT, READ_ENDED, WORK_DONE, SCENE_UNLOADED,
	VOLUME_SWITCHED, SCRIPT_NEEDS, PARTICIPANT_JOINED, PARTICIPANT_LEFT, TICKET_TAKEN, REPORTED,
	TRANSITION_REQUESTED, RESTART_REQUESTED, SAVE_REQUESTED, RESTORE_REQUESTED, STATE_CHANGED, OBJECT_MOVED,
	FILE_ENDED, CONNECTED, DISCONNECTED, MESSAGE, DEAD_PLAYER_LEFT, PLAYER_STATE_CHANGED
}
enum Cmd {
	NEED = 1, READ, AWAIT_READ, CANCEL_READ, GIVE_UP, WORK, UNLOAD, SWEEP, VOLUME_TESTS, ANNOUNCE, OPEN_WAIT,
	CLOSE_WAIT, CLEAN_UP, ANSWER, PLACE_LEVEL, SIGNAL_LEVEL, ENTER_LEVEL, SHOW_HUD, RESET_SCENE, MOVE_PLAYER,
	ADMIT, TURN_AWAY, APPLY_STATE, SAVE_RESTORED, SPAWN_OBJECT, ADOPT_OBJECT, DESTROY_OBJECT, RECALL_OBJECT,
	FILE_OP, SEND, DISCONNECT, APPLY_PLAYER_STATE, KILL_PLAYER, LOG, CHARGE, CHARGE_EACH_FRAME, USE_MEMORY,
	COUNT, TEMPORARY
}
enum Step {
	DISABLE = 0, ACTIVATE, TEAR_DOWN
}

# The other enumerations, by their names in a log.
const PHASES = [
	"boot", "ready", "transition.pre", "transition.main", "transition.post", "restart.notice", "restart.pre",
	"restart.main", "restart.post", "restart.done"
]
const WANTS = [
	"none", "kept", "loaded", "active"
]
const ARRIVALS = [
	"join", "teleport", "fast_travel", "respawn", "carried"
]
const HOLDERS = [
	"player", "level", "script", "start", "world", "volumes", "peer"
]
const WAIT_ENDS = [
	"reported", "timeout", "gone", "interrupted"
]
const OUTCOMES = [
	"queued", "started", "done", "refused", "interrupted", "failed"
]
const LEVEL_SIGNALS = [
	"loaded", "complete", "unloaded"
]

# The members of the C structs, in the order that native/bridge.cpp has them.
const _INPUT_FIELDS = [
	"kind", "player", "space", "scene", "volume", "level", "object", "script", "who", "epoch", "request",
	"peer", "how", "step", "want", "status", "ok", "enabled", "blocking", "back", "tags", "start_ns",
	"end_ns", "at", "from", "to", "counts", "slot", "key", "value", "data"
]
const _COMMAND_FIELDS = [
	"kind", "scene", "level", "player", "space", "object", "holder", "who", "epoch", "request", "peer",
	"holder_kind", "want", "step", "pool", "phase", "how", "outcome", "signal", "verb", "hold", "sliced",
	"switched", "ordered", "tags", "limit_ns", "batch", "per_frame", "at", "counts", "reason", "hud", "key",
	"value", "path", "target", "data", "entries"
]
# END GENERATED

var error = ""  # why the last call failed
# The world, by id. Each has `name`; a scene also `space` and `counts`, and a level `space`.
var spaces = []
var scenes = []
var levels = []
var volumes = []
var objects = []

var _native = GDNative.new()
var _handle = 0


# Text in a command comes as bytes.
static func text(bytes):
	return PoolByteArray(bytes).get_string_from_utf8()


static func id_of(table, name):
	for id in table.size():
		if table[id].name == name:
			return id
	return -1


# `path` is a file that `levelsim bake` wrote.
func open(path):
	var file = File.new()
	if file.open(path, File.READ) != OK:
		error = path + ": cannot be read"
	elif not _open_library():
		error = "liblevelsim_godot3.so cannot be loaded"
	else:
		var answer = _call("create", [file.get_buffer(file.get_len())])
		error = "" if answer[0].empty() else path + ": " + text(answer[0])
		if not error:
			_handle = answer[1]
			spaces = _table(answer[2], [])
			scenes = _table(answer[3], ["space", "counts"])
			levels = _table(answer[4], ["space"])
			volumes = _table(answer[5], [])
			objects = _table(answer[6], [])
	return not error


# Returns the commands. `ceiling` is -1 for none.
func tick(now_ns, game_now_ns, paused, ceiling, inputs):
	var rows = []
	for input in inputs:
		var row = []
		for field in _INPUT_FIELDS:
			var value = input.get(field, 0)
			row.append(value.to_utf8() if value is String else value)
		rows.append(row)
	var answer = _call("tick", [_handle, [now_ns, game_now_ns, 0, ceiling, paused], rows])
	error = text(answer[0])
	var commands = []
	for row in answer[1]:
		var command = {}
		for index in row.size():
			command[_COMMAND_FIELDS[index]] = row[index]
		commands.append(command)
	return commands


func cpu_time_ns():
	return _call("cpu_time", [])


func _open_library():
	var config = ConfigFile.new()
	for platform in ["Server.64", "X11.64"]:
		config.set_value("entry", platform, get_script().resource_path.get_base_dir() + "/liblevelsim_godot3.so")
		config.set_value("dependencies", platform, [])
	var library = GDNativeLibrary.new()
	library.config_file = config
	_native.library = library
	return _native.initialize()


func _table(rows, fields):
	var table = []
	for row in rows:
		var entry = {"name": text(row[0])}
		for index in fields.size():
			entry[fields[index]] = row[index + 1]
		table.append(entry)
	return table


func _call(function, arguments):
	return _native.call_native("standard_varcall", "levelsim_godot_" + function, arguments)


func _notification(what):
	# A script's own functions can no longer be called by now.
	if what == NOTIFICATION_PREDELETE and _handle:
		_native.call_native("standard_varcall", "levelsim_godot_destroy", [_handle])
		_native.terminate()
