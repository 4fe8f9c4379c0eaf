extends Node
## Godot's side of the protocol in sim/game/protocol.h. It observes and obeys, last in each frame.

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")
const Controls := preload("controls.gd")
const Errors := preload("errors.gd")
const Loads := preload("loads.gd")
const PlayerBody := preload("player_body.gd")
const Scenes := preload("scenes.gd")
const Screen := preload("screen.gd")
const Sounds := preload("sounds.gd")

const HEAD_SIZE := 10

var is_ready := false

var _tree := Engine.get_main_loop() as SceneTree
var _until := 0
var _body := PlayerBody.new()
var _controls := Controls.new()
var _screen := Screen.new()
var _sounds := Sounds.new()
var _scenes := Scenes.new(_body, _controls, _screen, _sounds)


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 0x7fffffff
	var start := _receive()
	Notes.is_playing = true
	LevelsimHooks.seed_all(int(start.seed))
	Clock.frame_usec = 1e6 / start.rate
	_scenes.prices = start.prices
	_body.wanted = start.player
	_controls.mentioned = start.inputs
	OS.add_logger(Errors.new())
	_scenes.watch(_tree, true)
	_fit_window()
	is_ready = true


func _process(_delta: float) -> void:
	Loads.advance()
	LevelsimThread.give_turns()
	_sounds.advance()
	_scenes.end_frame(_tree)
	# Nothing is drawn, but games wait for these.
	RenderingServer.frame_pre_draw.emit()
	RenderingServer.frame_post_draw.emit()
	if Notes.frame >= _until or Notes.is_urgent:
		_talk()
	Notes.frame += 1
	Clock.end_frame()


func _exit_tree() -> void:
	if is_ready:
		Notes.add("quit", {})
		_send({"frame": Notes.frame, "notes": Notes.take()})


## A headless window is 64 pixels wide, so that most buttons would be outside it.
func _fit_window() -> void:
	var size := Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	if _tree.root.size.x <= 64:
		_tree.root.size = size


func _talk() -> void:
	_fit_window()
	Engine.max_fps = 0
	var report := {}
	while true:
		report["frame"] = Notes.frame
		report["view"] = _view()
		report["notes"] = Notes.take()
		_send(report)
		var command := _receive()
		report = {}
		for order: Dictionary in command.orders:
			_obey(order, report)
		_until = int(command.until)
		# A look costs about as much as a report here, so each is one.
		if command.every > 0:
			_until = mini(_until, Notes.frame + int(command.every))
		if _until > Notes.frame:
			return


func _view() -> Dictionary:
	var buttons := _controls.visible_buttons()
	var player := _body.find()
	return {
		"paused": _tree.paused,
		"paused_at": LevelsimHooks.paused_at,
		"frozen": Engine.time_scale == 0.0,
		"frozen_at": LevelsimHooks.time_scale_at,
		"covers": _screen.covers(player, buttons),
		"player": _body.describe(),
		"buttons": buttons.size(),
		"objects": _tree.get_node_count(),
		"orphans": int(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)),
	}


func _obey(order: Dictionary, report: Dictionary) -> void:
	match order.kind:
		"list":
			report["controls"] = _controls.list_buttons(_tree.root) + _controls.list_inputs() + _body.list_triggers()
		"click":
			_controls.click(int(order.id), _tree.root)
		"hold", "release":
			_controls.send(order.name, order.kind == "hold")
		"time_load":
			Loads.plan(int(order.id), int(order.frames), order.fails)
		"place":
			report["answer"] = {"value": _body.place(order.spots, order.drop)}
		"name_orphans":
			report["answer"] = {"value": Scenes.commonest_orphan()}
		"find_scene":
			report["answer"] = {"value": _scenes.copies.get("res://" + order.name, 0) > 0}
		"measure":
			report["answer"] = {"measured": _scenes.measure(_tree, order.name)}
		_:
			report["answer"] = _ask(order)


func _ask(order: Dictionary) -> Dictionary:
	var node := _find(order.name)
	if node == null:
		return {"has_no_object": true, "error": "there is no object '%s'" % order.name}
	var member: String = order.member
	match order.kind:
		"locate":
			return {"at": Notes.point(PlayerBody.position_of(node), node is Node3D)}
		"read":
			if not member.get_slice(":", 0) in node:
				return {"error": "%s has no property '%s'" % [Notes.path_of(node), member]}
			return {"value": _plain(node.get_indexed(member))}
	if not node.has_method(member):
		return {"error": "%s has no method '%s'" % [Notes.path_of(node), member]}
	# JSON has one kind of number, and an int is accepted wherever a float is.
	var arguments: Array = order.arguments.map(
		func(value: Variant) -> Variant: return int(value) if value is float and value == floorf(value) else value
	)
	return {"value": _plain(node.callv(member, arguments))}


## By its whole path, or by the end of it.
func _find(path: String) -> Node:
	if path.begins_with("/"):
		return _tree.root.get_node_or_null(path)
	for node in _tree.root.find_children(path.get_file(), "", true, false):
		if Notes.path_of(node).ends_with("/" + path) and not node.is_queued_for_deletion():
			return node
	return null


static func _plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING:
			return value
		TYPE_FLOAT:
			return value if is_finite(value) else str(value)
		TYPE_OBJECT:
			if not is_instance_valid(value):
				return null
			return Notes.path_of(value) if value is Node and value.is_inside_tree() else value.get_class()
	return str(value)


func _send(report: Dictionary) -> void:
	var text := JSON.stringify(report, "", false)
	var was_printing := Engine.print_to_stdout
	Engine.print_to_stdout = true
	printraw(Notes.MARK + "%08x" % text.to_utf8_buffer().size() + text)
	Engine.print_to_stdout = was_printing


func _receive() -> Dictionary:
	var head := OS.read_buffer_from_stdin(HEAD_SIZE)
	if head.size() < HEAD_SIZE:
		OS.kill(OS.get_process_id())
	var size := head.slice(Notes.MARK.length()).get_string_from_ascii().hex_to_int()
	return JSON.parse_string(OS.read_buffer_from_stdin(size).get_string_from_utf8())
