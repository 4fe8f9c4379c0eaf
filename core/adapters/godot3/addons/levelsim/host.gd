# Runs core in a 3D Godot game. Add one to the tree, at the origin, and call `start`.
extends Spatial

const Core = preload("core.gd")
const Journal = preload("journal.gd")
const Players = preload("players.gd")
const Scenes = preload("scenes.gd")
const WaitList = preload("wait_list.gd")

# A participant that wants to be waited for calls `take_ticket` in its handler of this signal.
signal phase_began(phase)
# Emitted for every command, after the adapter's own part. The game handles saves, state, objects and messages.
signal commanded(command)

export var scene_paths = "res://scenes/%s.tscn"  # by the scene's name in the world
export var polls_per_frame = 4  # each reads one resource
export var memory_ceiling = -1  # bytes; -1 for none

var core = Core.new()

var _journal = Journal.new()
var _players = Players.new(core, _journal)
var _wait_list = WaitList.new(_journal)
var _scenes = null
var _spaces = []
var _holders = []  # the names given to `need`
var _space = 0  # the space of the level being played
var _requests = 0
var _unanswered = 0
var _game_now_ns = 0
var _was_paused = false
var _frame_began_ns = -1  # on the CPU's clock


# `world` is a file that `levelsim bake` wrote. On failure `core.error` says why.
func start(world, log_path = ""):
	if not core.open(world):
		return false
	if log_path and not _journal.open_log(log_path):
		core.error = log_path + ": cannot be written"
		return false
	for _each in core.spaces:
		var node = Spatial.new()
		node.pause_mode = PAUSE_MODE_STOP
		add_child(node)
		_spaces.append(node)
	_scenes = Scenes.new(core, _journal, _spaces, scene_paths)
	pause_mode = PAUSE_MODE_PROCESS
	process_priority = 1000  # after the players have moved
	return true


# Ends the log. Call it before the game quits.
func stop():
	_journal.close_log(_scenes.is_busy())
	_scenes = null


# A player is a Spatial, and leaves with its node. Keep it still until it is admitted.
func join(player):
	_players.arrive(player, "join", _space)


# Call this once a player's node is at its destination.
func teleported(player, space = ""):
	_players.arrive(player, "teleport", Core.id_of(core.spaces, space))


func is_admitted(player):
	return _players.is_admitted(player)


func add_participant(node, tags = 0):
	_wait_list.add(node, tags)


# The phase lasts until the ticket's `done` is called.
func take_ticket(participant):
	return _wait_list.take_ticket(participant)


func transition(level):
	_request(Core.In.TRANSITION_REQUESTED, {"level": Core.id_of(core.levels, level)}, {
		"kind": "transition", "level": level
	})


func restart(tags = 0):
	_request(Core.In.RESTART_REQUESTED, {"tags": tags}, {"kind": "restart"})


# `want` is "active", "loaded", or "none" to release it.
func need(holder, scene, want = "active"):
	if not holder in _holders:
		_holders.append(holder)
	tell(Core.In.SCRIPT_NEEDS, {
		"script": _holders.find(holder), "scene": Core.id_of(core.scenes, scene), "want": Core.WANTS.find(want)
	})


# Sends core any other input of levelsim/c/port.h.
func tell(kind, fields):
	_journal.tell(kind, fields)


func is_ready():
	return _wait_list.phase == "ready" and _unanswered == 0 and not _players.is_anyone_arriving()


func is_streaming():
	return _scenes.is_busy()


func is_active(scene):
	return _scenes.is_active(Core.id_of(core.scenes, scene))


# Returns the scene's root node, or null while none of the scene is in the tree.
func root_of(scene):
	return _scenes.root_of(Core.id_of(core.scenes, scene))


# A frame runs from one call to the next, so that its cost includes the physics step that follows its work.
func _process(delta):
	if not _scenes:
		return
	var before_ns = _journal.now_ns
	var cpu_ns = core.cpu_time_ns()
	if _frame_began_ns >= 0:
		_journal.end_frame(cpu_ns - _frame_began_ns, int(delta * 1e9))
	_frame_began_ns = cpu_ns
	_follow_pause(_journal.now_ns - before_ns)
	_scenes.begin_frame(polls_per_frame)
	_players.follow(before_ns)
	for command in _tick():
		_obey(command)
		emit_signal("commanded", command)


func _follow_pause(passed_ns):
	if not _was_paused:
		_game_now_ns += passed_ns
	if get_tree().paused != _was_paused:
		_was_paused = not _was_paused
		_journal.record("paused" if _was_paused else "resumed", {"who": "game"})


func _tick():
	var inputs = _journal.inbox
	_journal.inbox = []
	while true:
		var commands = core.tick(_journal.now_ns, _game_now_ns, _was_paused, memory_ceiling, inputs)
		if not core.error:
			return commands
		push_error("levelsim: " + core.error)
		if not core.error.begins_with("inputs["):
			return []
		# One bad input must not lose the frame's others.
		inputs.remove(int(core.error.trim_prefix("inputs[").split("]")[0]))


func _request(kind, input, event):
	if input.get("level", 0) < 0:
		push_error("levelsim: the world has no level '%s'" % event.level)
		return
	input.request = _requests
	event.request = _requests
	_requests += 1
	_unanswered += 1
	_journal.tell(kind, input)
	_journal.record("requested", event)


func _obey(command):
	match command.kind:
		Core.Cmd.NEED:
			_record_need(command)
		Core.Cmd.ANNOUNCE:
			_wait_list.obey(command)
			emit_signal("phase_began", _wait_list.phase)
		Core.Cmd.OPEN_WAIT, Core.Cmd.CLOSE_WAIT, Core.Cmd.CLEAN_UP:
			_wait_list.obey(command)
		Core.Cmd.MOVE_PLAYER, Core.Cmd.ADMIT:
			_players.obey(command)
		Core.Cmd.ANSWER:
			_answer(command)
		Core.Cmd.PLACE_LEVEL, Core.Cmd.SIGNAL_LEVEL, Core.Cmd.ENTER_LEVEL:
			_obey_for_level(command, core.levels[command.level])
		_:
			_scenes.obey(command)


func _answer(command):
	if command.request >= _requests:
		return  # the game made this request itself, through `tell`
	var outcome = Core.OUTCOMES[command.outcome]
	if not outcome in ["queued", "started"]:
		_unanswered -= 1
	_journal.record("answered", {
		"request": command.request, "outcome": outcome, "reason": Core.text(command.reason)
	})


func _obey_for_level(command, level):
	if command.kind == Core.Cmd.PLACE_LEVEL:
		_spaces[level.space].translation = Players.to_vector(command.at)
		_journal.record("placed", {"level": level.name, "offset": command.at})
	elif command.kind == Core.Cmd.SIGNAL_LEVEL:
		_journal.record("level", {"level": level.name, "signal": Core.LEVEL_SIGNALS[command["signal"]]})
	else:
		_space = level.space
		_journal.record("entered", {"level": level.name, "camera": command.at})


func _record_need(command):
	var kind = Core.HOLDERS[command.holder_kind]
	var fields = {"scene": core.scenes[command.scene].name, "kind": kind, "holder": kind}
	match kind:
		"player":
			fields.holder = _players.name_of(command.holder)
		"level":
			fields.holder = core.levels[command.holder].name
		"script":
			fields.holder = _holders[command.holder]
	if command.want > 0:
		fields["as"] = Core.WANTS[command.want]
	_journal.record("needed" if command.want > 0 else "released", fields)
