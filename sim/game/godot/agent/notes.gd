extends RefCounted
## What has happened since the last report. Any thread may add to it.

## Starts each message to and from levelsim.
const MARK := "\u001e\u001f"
const FOLDER := "res://addons/levelsim_agent/"

## False in the editor's import, where a tool script's calls go straight to the engine.
static var is_playing := false
static var frame := 0
## A note needs an answer, or a look at the game, at the end of this frame.
static var is_urgent := false

static var _notes: Array[Dictionary] = []
static var _lock := Mutex.new()


static func add(kind: String, note: Dictionary, urgent := true) -> void:
	note["kind"] = kind
	note["frame"] = frame
	_lock.lock()
	_notes.append(note)
	is_urgent = is_urgent or urgent
	_lock.unlock()


static func take() -> Array[Dictionary]:
	_lock.lock()
	var taken := _notes
	_notes = []
	is_urgent = false
	_lock.unlock()
	return taken


## The innermost line of the game's own scripts, as "file:line".
static func place_in(backtraces: Array[ScriptBacktrace]) -> String:
	for trace in backtraces:
		for i in trace.get_frame_count():
			if not trace.get_frame_file(i).begins_with(FOLDER):
				return "%s:%d" % [short(trace.get_frame_file(i)), trace.get_frame_line(i)]
	return ""


static func caller() -> String:
	return place_in(Engine.capture_script_backtraces())


static func short(path: String) -> String:
	return path.trim_prefix("res://")


## A node's path, with the class in place of each name that the engine made up, since those count every node.
static func path_of(node: Node) -> String:
	var parts := str(node.get_path()).split("/")
	for i in parts.size():
		if parts[i].begins_with("@"):
			parts[i] = parts[i].get_slice("@", 1)
	return "/".join(parts)


## In levelsim's axes, where z is up.
static func point(at: Vector3, is_3d: bool) -> Array:
	if is_3d:
		at = Vector3(at.x, at.z, at.y)
	return [snappedf(at.x, 0.001), snappedf(at.y, 0.001), snappedf(at.z, 0.001)] if at.is_finite() else [0, 0, 0]


static func vector(at: Array, is_3d: bool) -> Vector3:
	return Vector3(at[0], at[2], at[1]) if is_3d else Vector3(at[0], at[1], 0)
