class_name LevelsimHooks
extends RefCounted
## What the game's scripts call in place of the engine, once sim/game/godot/rewrite.cpp has been over them.

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")
const Loads := preload("loads.gd")

## Noon on 1 January 2025.
const FIRST_SECOND := 1735732800

static var paused_at := ""
static var time_scale_at := ""
static var time_scale: float:
	get:
		return Engine.time_scale
	set(value):
		if value == 0.0 and Engine.time_scale != 0.0:
			time_scale_at = Notes.caller()
		Engine.time_scale = value

static var _seeds := RandomNumberGenerator.new()
static var _tree_hooks := TreeHooks.new()
static var _tasks: Array[LevelsimThread] = []


class TreeHooks:
	var tree: SceneTree
	var paused: bool:
		get:
			return tree.paused
		set(value):
			if value and not tree.paused:
				LevelsimHooks.paused_at = Notes.caller()
			tree.paused = value

	func change_scene_to_file(path: String) -> Error:
		Loads.note_blocking(path)
		return tree.change_scene_to_file(path)

	func quit(_exit_code := 0) -> void:
		Notes.add("quit", {})


## Null for null, so that a node which has left the tree fails as it would have.
static func tree(real: SceneTree) -> TreeHooks:
	if real == null:
		return null
	_tree_hooks.tree = real
	return _tree_hooks


static func load_resource(path: String, type_hint := "", cache_mode := 1) -> Resource:
	return Loads.load_now(path, type_hint, cache_mode)


static func load_threaded_request(path: String, type_hint := "", _use_sub_threads := false, cache_mode := 1) -> Error:
	Loads.request(path, type_hint, cache_mode)
	return OK


static func load_threaded_get_status(path: String, progress := []) -> ResourceLoader.ThreadLoadStatus:
	return Loads.status(path, progress)


static func load_threaded_get(path: String) -> Resource:
	return Loads.collect(path)


static func seed_all(value: int) -> void:
	_seeds.seed = value
	reseed()


static func next_seed() -> int:
	return _seeds.randi()


static func reseed() -> void:
	seed(next_seed())


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = next_seed()
	return generator


static func get_ticks_usec() -> int:
	return Clock.read()


static func get_ticks_msec() -> int:
	return Clock.read() / 1000


static func get_unix_time_from_system() -> float:
	return FIRST_SECOND + Clock.read() / 1e6


static func get_datetime_dict_from_system(_utc := false) -> Dictionary:
	return Time.get_datetime_dict_from_unix_time(int(get_unix_time_from_system())).merged({"dst": false})


static func get_date_dict_from_system(_utc := false) -> Dictionary:
	return Time.get_date_dict_from_unix_time(int(get_unix_time_from_system())).merged({"dst": false})


static func get_time_dict_from_system(_utc := false) -> Dictionary:
	return Time.get_time_dict_from_unix_time(int(get_unix_time_from_system()))


static func get_datetime_string_from_system(_utc := false, use_space := false) -> String:
	return Time.get_datetime_string_from_unix_time(int(get_unix_time_from_system()), use_space)


static func get_date_string_from_system(_utc := false) -> String:
	return Time.get_date_string_from_unix_time(int(get_unix_time_from_system()))


static func get_time_string_from_system(_utc := false) -> String:
	return Time.get_time_string_from_unix_time(int(get_unix_time_from_system()))


static func get_frames_per_second() -> float:
	return roundf(1e6 / Clock.frame_usec)


static func get_frames_drawn() -> int:
	return Notes.frame


static func delay_msec(msec: int) -> void:
	delay_usec(msec * 1000)


static func delay_usec(usec: int) -> void:
	if not Notes.is_playing:
		OS.delay_usec(usec)
	elif LevelsimThread.is_main():
		Clock.now_usec += usec
		Notes.add("slept", {"usec": usec, "where": Notes.caller()})
		Loads.hurry()
		LevelsimThread.give_turns()
	else:
		var until := Clock.now_usec + usec
		LevelsimThread.wait_until(func() -> bool: return Clock.now_usec >= until)


static func add_task(action: Callable, _high_priority := false, _description := "") -> int:
	_tasks.append(LevelsimThread.new())
	_tasks[-1].start(action)
	return _tasks.size()


static func is_task_completed(id: int) -> bool:
	return id >= 1 and id <= _tasks.size() and not _tasks[id - 1].is_alive()


static func wait_for_task_completion(id: int) -> Error:
	if id < 1 or id > _tasks.size() or not _tasks[id - 1].is_started():
		return ERR_INVALID_PARAMETER
	_tasks[id - 1].wait_to_finish()
	return OK


## For opening a link or a folder, and for ending a process or trashing a file.
static func do_nothing(..._arguments: Array) -> Error:
	return OK


static func start_no_process(..._arguments: Array) -> int:
	return -1


static func open_no_pipe(..._arguments: Array) -> Dictionary:
	return {}
