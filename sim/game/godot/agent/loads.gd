extends RefCounted
## Stands in for threaded loading. levelsim says on which frame each load ends; the real one is then done at once.

const Notes := preload("notes.gd")


class Load:
	var id: int
	var path: String
	var type_hint: String
	var cache_mode: int
	## The engine counts requests, and forgets a load, even a failed one, only when each has had its get.
	var requests := 1
	var status := ResourceLoader.THREAD_LOAD_IN_PROGRESS
	var resource: Resource
	var first_frame := Notes.frame
	var last_frame := 0x7fffffff
	var fails := false
	var polled_frame := -1
	var polls := 0

	func has_ended() -> bool:
		return status != ResourceLoader.THREAD_LOAD_IN_PROGRESS


## A script that asks this often in one frame is waiting in a loop.
const MOST_POLLS := 1000

static var _requested: Dictionary[String, Load] = {}
static var _in_flight: Array[Load] = []
static var _count := 0
static var _sizes: Dictionary[String, int] = {}
static var _needs: Dictionary[String, PackedStringArray] = {}


static func request(path: String, type_hint: String, cache_mode: int) -> void:
	var key := _full(path)
	if _requested.has(key):
		_requested[key].requests += 1
	else:
		_requested[key] = _begin(path, type_hint, cache_mode, true)


static func status(path: String, progress: Array) -> ResourceLoader.ThreadLoadStatus:
	var job: Load = _requested.get(_full(path))
	if job == null:
		return ResourceLoader.THREAD_LOAD_INVALID_RESOURCE
	if not job.has_ended():
		job.polls = job.polls + 1 if job.polled_frame == Notes.frame else 0
		job.polled_frame = Notes.frame
		if job.polls > (MOST_POLLS if LevelsimThread.is_main() else 2):
			LevelsimThread.wait_until(func() -> bool: return job.has_ended() or job.polled_frame != Notes.frame)
	var done := float(Notes.frame - job.first_frame) / maxi(job.last_frame - job.first_frame + 1, 1)
	progress.resize(maxi(progress.size(), 1))
	progress[0] = 1.0 if job.status == ResourceLoader.THREAD_LOAD_LOADED else snappedf(minf(done, 0.99), 0.01)
	return job.status


static func collect(path: String) -> Resource:
	var key := _full(path)
	var job: Load = _requested.get(key)
	if job == null:
		return null
	_wait_for(job)
	job.requests -= 1
	if job.requests == 0:
		_requested.erase(key)
	return job.resource


## On a thread of the game's own this takes time, like a threaded request.
static func load_now(path: String, type_hint: String, cache_mode: int) -> Resource:
	if Notes.is_playing and LevelsimThread.has_turn():
		var job := _begin(path, type_hint, cache_mode, false)
		_wait_for(job)
		return job.resource
	note_blocking(path)
	return ResourceLoader.load(path, type_hint, cache_mode)


static func note_blocking(path: String) -> void:
	if Notes.is_playing and LevelsimThread.is_main() and not ResourceLoader.has_cached(path):
		Notes.add("blocking_load", _describe(path))


static func plan(id: int, frames: int, fails: bool) -> void:
	for job in _in_flight:
		if job.id == id:
			job.last_frame = Notes.frame + frames
			job.fails = fails


static func advance() -> void:
	if _in_flight.is_empty():
		return
	for job: Load in _in_flight.duplicate():
		if job.last_frame <= Notes.frame:
			_end(job, false)


## The main thread is blocked, so no frame will pass until these have ended.
static func hurry() -> void:
	while not _in_flight.is_empty():
		_end(_in_flight[0], true)


static func _wait_for(job: Load) -> void:
	if LevelsimThread.is_main() and not job.has_ended():
		_end(job, true)
	LevelsimThread.wait_until(job.has_ended)


static func _begin(path: String, type_hint: String, cache_mode: int, may_fail: bool) -> Load:
	var job := Load.new()
	job.path = path
	job.type_hint = type_hint
	job.cache_mode = cache_mode
	if not Notes.is_playing or (cache_mode == ResourceLoader.CACHE_MODE_REUSE and ResourceLoader.has_cached(path)):
		job.resource = ResourceLoader.load(path, type_hint)
		job.status = ResourceLoader.THREAD_LOAD_LOADED
		return job
	_count += 1
	job.id = _count
	_in_flight.append(job)
	Notes.add("load_began", _describe(path).merged({"id": job.id, "may_fail": may_fail}))
	return job


static func _end(job: Load, blocked: bool) -> void:
	_in_flight.erase(job)
	if not job.fails:
		job.resource = ResourceLoader.load(job.path, job.type_hint, job.cache_mode)
	job.status = ResourceLoader.THREAD_LOAD_LOADED if job.resource else ResourceLoader.THREAD_LOAD_FAILED
	Notes.add("load_ended", {"id": job.id, "failed": job.resource == null, "blocked": blocked})


static func _full(path: String) -> String:
	return path if path.is_absolute_path() else "res://" + path


static func _file_of(path: String) -> String:
	if path.begins_with("uid://") and not ResourceUID.has_id(ResourceUID.text_to_id(path)):
		return path
	return ResourceUID.ensure_path(_full(path))


## The file, and the bytes of all that it needs and that is not in memory.
static func _describe(path: String) -> Dictionary:
	var files: Array[String] = [_file_of(path)]
	var seen := {files[0]: true}
	var bytes := 0
	for file in files:
		if not _sizes.has(file):
			_look_up(file)
		bytes += _sizes[file]
		for need in _needs[file]:
			if not seen.has(need) and not ResourceLoader.has_cached(need):
				seen[need] = true
				files.append(need)
	return {"name": Notes.short(files[0]), "bytes": bytes, "where": Notes.caller()}


static func _look_up(file: String) -> void:
	var stored := file
	var import := ConfigFile.new()
	var needs := PackedStringArray()
	if FileAccess.file_exists(file + ".import") and import.load(file + ".import") == OK:
		stored = import.get_value("deps", "dest_files", [file])[0]
	elif file.get_extension() in ["tscn", "tres", "scn", "res"] and FileAccess.file_exists(file):
		for need in ResourceLoader.get_dependencies(file):
			needs.append(need.get_slice("::", 2) if need.count("::") == 2 else _file_of(need.get_slice("::", 0)))
	_sizes[file] = FileAccess.get_size(stored) if FileAccess.file_exists(stored) else 0
	_needs[file] = needs
