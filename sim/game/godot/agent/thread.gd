class_name LevelsimThread
extends RefCounted
## Stands in for Thread. The threads are real, but take turns with the main one, so that a run repeats. A turn
## comes at the end of a frame, and lasts until the thread waits, sleeps, loads or returns.

enum Priority { PRIORITY_LOW, PRIORITY_NORMAL, PRIORITY_HIGH }

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")
const Loads := preload("loads.gd")

## After so long a turn, the thread is left to run beside the others.
const LONGEST_TURN_MSEC := 4000

static var _taking_turns: Array[LevelsimThread] = []
static var _current: LevelsimThread

var _real := Thread.new()
var _turn := Semaphore.new()
var _caller_id := 0
var _started_at := ""
var _can_go_on := Callable()
var _is_running := false
var _has_returned := false


static func is_main() -> bool:
	return OS.get_thread_caller_id() == OS.get_main_thread_id()


static func is_main_thread() -> bool:
	return is_main()


static func has_turn() -> bool:
	return _current != null and _current._caller_id == OS.get_thread_caller_id()


static func set_thread_safety_checks_enabled(enabled: bool) -> void:
	Thread.set_thread_safety_checks_enabled(enabled)


## `condition` must change nothing, since the main thread asks it too.
static func wait_until(condition: Callable) -> void:
	while not condition.call():
		if has_turn():
			var thread := _current
			thread._can_go_on = condition
			thread._is_running = false
			thread._turn.wait()
		elif is_main() and Notes.is_playing:
			Loads.hurry()
			give_turns()
			Clock.now_usec += 1000
		else:
			OS.delay_usec(100)


static func give_turns() -> void:
	if _taking_turns.is_empty():
		return
	for thread: LevelsimThread in _taking_turns.duplicate():
		if thread._can_go_on.is_null() or thread._can_go_on.call():
			thread._take_turn()


func start(callable: Callable, priority := 1) -> Error:
	if is_started() or not callable.is_valid() or not Notes.is_playing:
		return _real.start(callable, priority)
	_started_at = Notes.caller()
	_can_go_on = Callable()
	_has_returned = false
	_taking_turns.append(self)
	return _real.start(_run.bind(callable), priority)


func get_id() -> String:
	return _real.get_id()


func is_started() -> bool:
	return _real.is_started()


func is_alive() -> bool:
	return is_started() and not _has_returned if Notes.is_playing else _real.is_alive()


func wait_to_finish() -> Variant:
	if _caller_id != OS.get_thread_caller_id():
		wait_until(func() -> bool: return not is_alive())
	return _real.wait_to_finish()


func _take_turn() -> void:
	_current = self
	_is_running = true
	_turn.post()
	var give_up_at := Time.get_ticks_msec() + LONGEST_TURN_MSEC
	while _is_running and Time.get_ticks_msec() < give_up_at:
		OS.delay_usec(20)
		RenderingServer.force_sync()  # the thread may be waiting for an answer from it
	_current = null
	if _is_running:
		Notes.add("free_thread", {"where": _started_at})
	if _is_running or _has_returned:
		_taking_turns.erase(self)


func _run(callable: Callable) -> Variant:
	_caller_id = OS.get_thread_caller_id()
	_turn.wait()
	var result: Variant = _call(callable)
	_has_returned = true
	_is_running = false
	return result


## An error ends only the function that it is in, which must not be `_run`.
func _call(callable: Callable) -> Variant:
	return callable.call()
