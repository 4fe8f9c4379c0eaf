extends RefCounted
## Watches nodes enter and leave the tree: which scenes come and go, and how much work each frame does.

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")
const Controls := preload("controls.gd")
const PlayerBody := preload("player_body.gd")
const Screen := preload("screen.gd")
const Shapes := preload("shapes.gd")
const Sounds := preload("sounds.gd")
const Stopwatch := preload("stopwatch.gd")

enum Role { OTHER, COLLIDER, BODY, TRIGGER, BUTTON, COVER, SOUND }

const CLASSES: Dictionary[Role, Array] = {
	Role.COLLIDER: ["CollisionShape2D", "CollisionShape3D", "CollisionPolygon2D", "CollisionPolygon3D"],
	Role.BODY: ["RigidBody2D", "RigidBody3D", "CharacterBody2D", "CharacterBody3D"],
	Role.TRIGGER: ["Area2D", "Area3D"],
	Role.BUTTON: ["BaseButton"],
	Role.COVER: ["ColorRect", "TextureRect", "Panel", "PanelContainer", "Sprite2D", "Polygon2D"],
	Role.SOUND: ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"],
}
## A frame with more nodes than this is reported at once, with what was on the screen.
const MANY_NODES := 40

## Microseconds for an object, a script, a collider and a body.
var prices: Dictionary
## In the tree, by file.
var copies: Dictionary[String, int] = {}

var _body: PlayerBody
var _controls: Controls
var _screen: Screen
var _sounds: Sounds
var _roles: Dictionary[String, Role] = {}
var _seen: Dictionary[String, bool] = {}
var _ids: Dictionary[Node, int] = {}
var _count := 0
var _main_id := 0

# Of this frame. A branch is a node that was added with all that is under it.
var _branch: Node
var _tally: Dictionary
var _tallies: Dictionary[String, Dictionary] = {}
var _arrivals: Array[Array] = []
var _departures: Array[Array] = []
var _added := 0
var _removed := 0


func _init(body: PlayerBody, controls: Controls, screen: Screen, sounds: Sounds) -> void:
	_body = body
	_controls = controls
	_screen = screen
	_sounds = sounds


func watch(tree: SceneTree, is_on: bool) -> void:
	for pair: Array in [[tree.node_added, _on_added], [tree.node_removed, _on_removed]]:
		if is_on:
			pair[0].connect(pair[1])
		else:
			pair[0].disconnect(pair[1])


func _on_added(node: Node) -> void:
	if not is_instance_valid(_branch) or not _branch.is_ancestor_of(node):
		_begin_branch(node)
	_added += 1
	_charge("objects")
	if node.scene_file_path:
		copies[node.scene_file_path] = copies.get(node.scene_file_path, 0) + 1
		_arrivals.append([node, node != _branch and node.owner != null])
	var role := _role_of(node)
	if node.get_script() != null:
		_charge("scripts")
	if node.get_script() != null or role == Role.BODY:
		_body.consider(node)
	match role:
		Role.COLLIDER:
			_charge("colliders")
		Role.BODY:
			_charge("bodies")
		Role.TRIGGER:
			_body.add_trigger(node)
		Role.BUTTON:
			_controls.buttons[node as BaseButton] = true
		Role.COVER:
			_screen.consider(node)
		Role.SOUND:
			_sounds.players[node] = [0, 0.0]


func _on_removed(node: Node) -> void:
	_removed += 1
	_body.candidates.erase(node)
	match _role_of(node):
		Role.TRIGGER:
			_body.remove_trigger(node)
		Role.BUTTON:
			_controls.buttons.erase(node)
		Role.COVER:
			_screen.candidates.erase(node)
		Role.SOUND:
			_sounds.players.erase(node)
	if node.scene_file_path:
		copies[node.scene_file_path] = copies.get(node.scene_file_path, 1) - 1
		# Children leave first, and are part of what leaves after them.
		while _departures and is_instance_valid(_departures[-1][0]) and node.is_ancestor_of(_departures[-1][0]):
			_departures.pop_back()
		_departures.append([node, Notes.short(node.scene_file_path)])
	if _ids.has(node):
		Notes.add("scene_removed", {"id": _ids[node]}, false)
		_ids.erase(node)


func end_frame(tree: SceneTree) -> void:
	var main := tree.current_scene
	var main_id := main.get_instance_id() if main else 0
	if _added == 0 and _removed == 0 and main_id == _main_id:
		return
	for arrival in _arrivals:
		if is_instance_valid(arrival[0]) and arrival[0].is_inside_tree() and not _ids.has(arrival[0]):
			_note_arrival(arrival[0], arrival[1], arrival[0] == main)
	if main_id != _main_id:
		_main_id = main_id
		if main and not _ids.has(main):
			_note_arrival(main, false, true)
		Notes.add("main_scene", {"id": _ids.get(main, 0)})
	var left := _departures.map(func(departure: Array) -> String: return departure[1])
	var work := {"added": _tallies.values(), "removed": _removed, "left": left}
	Notes.add("work", work, _added + _removed > MANY_NODES)
	_forget_frame()


## What a scene holds, and the microseconds that it takes to load, to instance and add, and to free.
func measure(tree: SceneTree, file: String) -> Variant:
	var stopwatch := Stopwatch.new()
	var scene := ResourceLoader.load("res://" + file, "", ResourceLoader.CACHE_MODE_IGNORE) as PackedScene
	var times := {"load_usec": stopwatch.stop()}
	if scene == null or not scene.can_instantiate():
		return null
	# Watching would count in the time, so the objects are counted on a second copy.
	watch(tree, false)
	stopwatch = Stopwatch.new()
	var node := scene.instantiate()
	tree.root.add_child(node)
	times["add_usec"] = stopwatch.stop()
	stopwatch = Stopwatch.new()
	if is_instance_valid(node):
		node.free()
	times["free_usec"] = stopwatch.stop()
	watch(tree, true)
	_forget_frame()
	node = scene.instantiate()
	tree.root.add_child(node)
	var counts: Dictionary = _tallies.values()[0]
	if is_instance_valid(node):
		node.free()
	_forget_frame()
	return counts.merged(times)


## The scene, or else the class, of which there are most outside the tree.
static func commonest_orphan() -> String:
	var counts: Dictionary[String, int] = {"": 0}
	var commonest := ""
	for id in Node.get_orphan_node_ids():
		var node := instance_from_id(id) as Node
		if node and node.get_parent() == null:
			var kind := Notes.short(node.scene_file_path) if node.scene_file_path else node.get_class()
			counts[kind] = counts.get(kind, 0) + 1
			if counts[kind] > counts[commonest] or (counts[kind] == counts[commonest] and kind < commonest):
				commonest = kind
	return commonest


func _forget_frame() -> void:
	_branch = null
	_tallies = {}
	_arrivals.clear()
	_departures.clear()
	_added = 0
	_removed = 0


func _charge(what: String) -> void:
	_tally[what] += 1
	Clock.now_usec += prices[what]


func _begin_branch(node: Node) -> void:
	_branch = node
	var holder := node
	while holder and not holder.scene_file_path:
		holder = holder.get_parent()
	var file := Notes.short(holder.scene_file_path) if holder else ""
	var key := file if holder == node else "part of " + file
	if not _tallies.has(key):
		_tallies[key] = {"scene": file, "copies": 0, "objects": 0, "scripts": 0, "colliders": 0, "bodies": 0}
	_tally = _tallies[key]
	if holder == node:
		_tally.copies += 1


func _role_of(node: Node) -> Role:
	var type := node.get_class()
	if not _roles.has(type):
		_roles[type] = Role.OTHER
		for role in CLASSES:
			if CLASSES[role].any(func(base: String) -> bool: return node.is_class(base)):
				_roles[type] = role
	return _roles[type]


## Each scene is told of once. After that, only copies that could be levels are.
func _note_arrival(node: Node, is_authored: bool, is_main: bool) -> void:
	var file := Notes.short(node.scene_file_path)
	var is_overlay: bool = node is CanvasItem and node.get_canvas_layer_node() != null
	var ground := AABB() if is_overlay else Shapes.ground(node)
	var player := _body.find()
	var holds_player := player != null and node.is_ancestor_of(player)
	var is_first := not _seen.has(file)
	_seen[file] = true
	if not (is_first or is_main or holds_player or ground.has_surface()):
		return
	var transform := Shapes.transform_of(node, true)
	if ground.has_surface():
		ground = transform * ground
	_count += 1
	_ids[node] = _count
	var note := {
		"id": _count,
		"name": file if file else str(node.name),
		"path": Notes.path_of(node),
		"at": Notes.point(transform.origin, node is Node3D),
		"low": Notes.point(ground.position, ground.size.z > 0),
		"high": Notes.point(ground.end, ground.size.z > 0),
		"is_3d": ground.size.z > 0,
		"is_main": is_main,
		"is_authored": is_authored,
		"holds_player": holds_player,
	}
	Notes.add("scene_added", note, is_main or holds_player)
