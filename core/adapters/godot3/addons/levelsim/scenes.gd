# Carries out core's commands on scenes: reads them, slices them in and out, and frees them.
extends Reference

const Core = preload("core.gd")
const SceneCopy = preload("scene_copy.gd")

const _WORK = ["objects", "scripts", "colliders", "bodies"]

var _core
var _journal
var _spaces
var _path_pattern
var _loaders = {}  # by scene, in the order asked for; null if there is no such file
var _copies = {}
var _states = {}  # by scene: the last event that was logged for it
var _doomed = {}
var _spent_ns = {}  # in this frame, by pool


# `spaces` has a node for each space, under which its scenes go.
func _init(core, journal, spaces, path_pattern):
	_core = core
	_journal = journal
	_spaces = spaces
	_path_pattern = path_pattern


func root_of(scene):
	return _copies[scene].root if _copies.has(scene) else null


func is_active(scene):
	return _states.get(scene) == "active"


func is_busy():
	return not _loaders.empty() or "activating" in _states.values() or "inactive" in _states.values()


# Each poll reads one resource.
func begin_frame(polls):
	_spent_ns.clear()
	while polls > 0 and not _loaders.empty():
		_poll(_loaders.keys()[0])
		polls -= 1


func obey(command):
	var scene = command.scene
	match command.kind:
		Core.Cmd.READ:
			_record("load_requested", scene)
			var path = _path_pattern % _core.scenes[scene].name
			_loaders[scene] = ResourceLoader.load_interactive(path) if ResourceLoader.exists(path) else null
		Core.Cmd.AWAIT_READ:
			while _loaders.has(scene):
				_poll(scene)
		Core.Cmd.CANCEL_READ:
			if _loaders.erase(scene):
				_record("load_cancelled", scene)
		Core.Cmd.GIVE_UP:
			_record("load_abandoned", scene)
		Core.Cmd.WORK:
			_work(command)
		Core.Cmd.UNLOAD:
			_unload(scene, command.sliced)
		Core.Cmd.RESET_SCENE:
			if root_of(scene):
				root_of(scene).propagate_call("_levelsim_reset")
			_record("scene_reset", scene)


func _poll(scene):
	var loader = _loaders[scene]
	if loader:
		_charge_poll(scene, loader.get_stage(), loader.get_stage_count())
	var status = loader.poll() if loader else ERR_FILE_NOT_FOUND
	if status == OK:
		return
	_loaders.erase(scene)
	var ok = status == ERR_FILE_EOF and loader.get_resource() is PackedScene
	if ok:
		var description = _core.scenes[scene]
		_copies[scene] = SceneCopy.new(loader.get_resource(), description.counts, _spaces[description.space])
		_become("loaded", scene)
	else:
		_record("load_failed", scene)
	_journal.tell(Core.In.READ_ENDED, {"scene": scene, "ok": ok})


# The loader does not say how large each resource is, so each stands for an even share of the objects.
func _charge_poll(scene, stage, stages):
	var objects = _core.scenes[scene].counts[Core.Count.OBJECTS]
	_journal.charge(_core.scenes[scene].name, "load", objects / int(max(stages, 1)) if stage < stages else 0)


func _work(command):
	var scene = command.scene
	if not _copies.has(scene):
		return  # the scene's blocking read has just failed
	if command.limit_ns < 0:
		_perform(scene, command.step, command.counts)
		return
	# The first work of a frame always gets a batch.
	var left = command.counts
	while _spent_ns.get(command.pool, -1) < command.limit_ns:
		var began = _core.cpu_time_ns()
		var slice = _slice(left, command.batch)
		_perform(scene, command.step, slice)
		_spent_ns[command.pool] = _spent_ns.get(command.pool, 0) + _core.cpu_time_ns() - began
		for count in 4:
			left[count] -= slice[count]
		if left.max() == 0:
			return


func _slice(counts, size):
	var whole = counts.max()
	var slice = []
	for count in counts:
		slice.append(count if size >= whole else count * size / whole)
	return slice


func _perform(scene, step, counts):
	var copy = _copies[scene]
	var name = _core.scenes[scene].name
	_journal.tell(Core.In.WORK_DONE, {"scene": scene, "step": step, "counts": counts.duplicate()})
	_become("inactive" if step == Core.Step.TEAR_DOWN else "activating", scene)
	if step == Core.Step.DISABLE:
		return  # nothing is in the tree yet
	copy.change(counts, 1 if step == Core.Step.ACTIVATE else -1)
	if counts[Core.Count.BODIES] > 0 or (copy.on[Core.Count.BODIES] > 0 and counts[Core.Count.COLLIDERS] > 0):
		var awake = copy.on[Core.Count.BODIES]
		_journal.record("bodies", {"scene": name, "awake": awake, "colliders": copy.on[Core.Count.COLLIDERS]})
	if step == Core.Step.ACTIVATE:
		for count in 4:
			_journal.charge(name, _WORK[count], counts[count])
		if copy.is_whole():
			_become("active", scene)
		return
	_journal.charge(name, "teardown", counts[Core.Count.OBJECTS])
	if copy.is_bare() and _doomed.has(scene):
		_drop(scene)
	elif copy.is_bare():
		_become("dormant", scene)


func _unload(scene, sliced):
	var copy = _copies[scene]
	_doomed[scene] = true
	_record("unload_requested", scene)
	if _states[scene] in ["activating", "active"]:
		_become("inactive", scene)
	if copy.is_bare():
		copy.change(copy.on, -1)
		_drop(scene)
	elif not sliced:
		_perform(scene, Core.Step.TEAR_DOWN, copy.on.duplicate())


func _drop(scene):
	_copies.erase(scene)
	_states.erase(scene)
	_doomed.erase(scene)
	_record("unloaded", scene)
	_journal.tell(Core.In.SCENE_UNLOADED, {"scene": scene})


func _become(state, scene):
	if _states.get(scene) != state:
		_states[scene] = state
		_record(state, scene)


func _record(event, scene):
	_journal.record(event, {"scene": _core.scenes[scene].name})
