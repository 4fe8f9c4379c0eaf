extends Logger
## Notes each distinct error once, and what the game prints.

const Notes := preload("notes.gd")

## Parts of an error's text or C++ file which show that a missing screen or network caused it.
const OF_HEADLESS: Array[String] = ["display_server", "display server", "/dummy/", "net_socket", "/enet/", "ip_unix"]
const MOST := 200

var _seen := {}
var _lock := Mutex.new()
var _prints := 0
var _last_print := ""
var _headless_frame := -1
var _headless_script := ""


func _log_error(
	function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	script_backtraces: Array[ScriptBacktrace]
) -> void:
	var is_script := error_type == ERROR_TYPE_SCRIPT
	if not is_script and (error_type != ERROR_TYPE_ERROR or function == "push_error"):
		return
	if script_backtraces.any(_was_only_looked_at):
		return
	var text := rationale if rationale else code
	var where := Notes.place_in(script_backtraces)
	if is_script and not file.begins_with(Notes.FOLDER):
		where = "%s:%d" % [Notes.short(file), line]
	elif is_script and file.ends_with("/thread.gd") and "async function" in text:
		return  # the agent called a coroutine of the game's, which goes on by itself
	var is_agents_own := is_script and not where
	if is_agents_own:
		where = "%s:%d" % [Notes.short(file), line]
	_lock.lock()
	var script := where.get_slice(":", 0)
	var is_headless := is_agents_own or (is_script and _headless_frame == Notes.frame and _headless_script == script)
	if not is_script and OF_HEADLESS.any(func(part: String) -> bool: return part in file or part in text):
		is_headless = true
		_headless_frame = Notes.frame
		_headless_script = script
	var key := "%s %s" % [where, is_script]
	if where and not _seen.has(key) and _seen.size() < MOST:
		_seen[key] = true
		var source := "headless" if is_headless else "script" if is_script else "engine"
		Notes.add("error", {"where": where, "text": text, "source": source})
	_lock.unlock()


func _log_message(message: String, _error: bool) -> void:
	_lock.lock()
	var text := message.strip_edges()
	# The agent's own reports are printed too.
	if text != _last_print and _prints < MOST and not message.begins_with(Notes.MARK):
		_prints += 1
		_last_print = text
		Notes.add("print", {"text": text}, false)
	_lock.unlock()


## Reading any property calls a script's `_get`, which may not be ready for that. No player's game would have.
static func _was_only_looked_at(trace: ScriptBacktrace) -> bool:
	for i in trace.get_frame_count() - 1:
		if trace.get_frame_function(i) == "_get" and trace.get_frame_file(i + 1).begins_with(Notes.FOLDER):
			return true
	return false
