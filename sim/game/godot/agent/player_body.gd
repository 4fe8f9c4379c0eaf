extends RefCounted
## Finds the player by Godot's conventions, and the triggers that it could walk into.

const Notes := preload("notes.gd")
const Controls := preload("controls.gd")
const Shapes := preload("shapes.gd")

const NAMES: Array[String] = ["player", "players", "hero"]

## A name, group or class from the user, which replaces the conventions.
var wanted := ""
## How sure it is that each is the player.
var candidates: Dictionary[Node, int] = {}
var triggers: Dictionary[Node, int] = {}

var _reads_input: Dictionary[Script, bool] = {}
var _entered: Dictionary[Node, Dictionary] = {}
var _count := 0
var _sized_id := 0
var _box := AABB()  # around the body's origin


static func position_of(node: Node) -> Vector3:
	return Shapes.transform_of(node, true).origin


func consider(node: Node) -> void:
	if not (node is Node2D or node is Node3D):
		return
	var script: Script = node.get_script()
	var names := [node.name, script.get_global_name() if script else &"", node.scene_file_path.get_file().get_basename()]
	names.append_array(node.get_groups())
	if wanted:
		if names.any(func(each: String) -> bool: return each == wanted) or str(node.get_path()) == wanted:
			candidates[node] = 1
		return
	var is_body := (node is PhysicsBody2D or node is PhysicsBody3D) and not (node is StaticBody2D or node is StaticBody3D)
	var is_named := names.any(func(each: String) -> bool: return each.to_lower() in NAMES)
	var is_steered := is_body and _script_reads_input(script)
	if is_body and not is_named and node.get_parent():
		is_named = node.name.to_lower().ends_with("player") or node.get_parent().name.to_lower() in NAMES
	if is_named or is_steered:
		candidates[node] = 4 * int(is_body) + 2 * int(is_named) + int(is_steered)


## Of equals, the newest.
func find() -> Node:
	var best: Node = null
	for node in candidates:
		if (best == null or candidates[node] >= candidates[best]) and not _is_leaving(node):
			best = node
	return best


func describe() -> Variant:
	var player := find()
	if player == null:
		return null
	var at := position_of(player)
	if _sized_id != player.get_instance_id():
		_sized_id = player.get_instance_id()
		_box = Shapes.of_collider(player)
		_box.position = _box.position - at if _box.has_surface() else Vector3.ZERO
	var copies := 0
	for node in candidates:
		copies += int(_kind_of(node) == _kind_of(player) and not _is_leaving(node))
	var is_3d := player is Node3D
	var camera := player.get_viewport().get_camera_3d() if is_3d else null
	return {
		"key": _kind_of(player),
		"path": Notes.path_of(player),
		"copies": copies,
		"is_3d": is_3d,
		"at": Notes.point(at + _box.get_center(), is_3d),
		"size": Notes.point(_box.size, is_3d),
		"right": Notes.point(camera.global_basis.x if camera else Vector3.RIGHT, is_3d),
	}


func add_trigger(area: Node) -> void:
	_count += 1
	triggers[area] = _count
	if not area.body_entered.is_connected(_on_crossed):
		area.body_entered.connect(_on_crossed.bind(area, true))
		area.area_entered.connect(_on_crossed.bind(area, true))
		area.body_exited.connect(_on_crossed.bind(area, false))
		area.area_exited.connect(_on_crossed.bind(area, false))


func remove_trigger(area: Node) -> void:
	if _entered.has(area):
		Notes.add("crossed", _entered[area].merged({"is_inside": false}))
	_entered.erase(area)
	triggers.erase(area)


func list_triggers() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var player := find()
	if player == null:
		return list
	var layers := 0
	var senses := 0
	for part: Node in [player] + player.find_children("*", "", true, false):
		if part is CollisionObject2D or part is CollisionObject3D:
			layers |= part.collision_layer
		if part is Area2D or part is Area3D or part is RayCast2D or part is RayCast3D:
			senses |= part.collision_mask
	for area in triggers:
		if area == player or player.is_ancestor_of(area) or (area is Node3D) != (player is Node3D):
			continue
		if not (area.monitoring and area.collision_mask & layers) and not area.collision_layer & senses:
			continue
		var box := Shapes.of_collider(area)
		if box.has_surface() and not _is_leaving(area):
			var extent := {"low": Notes.point(box.position, area is Node3D), "high": Notes.point(box.end, area is Node3D)}
			list.append(_describe_trigger(area).merged(extent).merged({"kind": "trigger", "names_scene": _names_scene(area)}))
	return list


## Puts the player's centre at the first spot that is free and, if `drop` is not zero, has a floor within it.
func place(spots: Array, drop: Array) -> bool:
	var player := find()
	var is_3d := player is Node3D
	var down := Notes.vector(drop, is_3d)
	for spot: Array in spots:
		var at := Notes.vector(spot, is_3d) - _box.get_center()
		var transform: Variant = player.global_transform
		var fall: Variant = down
		if is_3d:
			transform.origin = at
		else:
			transform.origin = Vector2(at.x, at.y)
			fall = Vector2(down.x, down.y)
		if player.has_method("test_move"):
			if player.test_move(transform, fall * 0.0, null, 0.001, true):
				continue
			if down and not player.test_move(transform, fall):
				continue
		player.global_transform = transform
		return true
	return false


func _on_crossed(other: Node, area: Node, is_inside: bool) -> void:
	var player := find()
	if player == null:
		return
	var is_players := func(node: Node) -> bool: return node == player or player.is_ancestor_of(node)
	if is_players.call(area) == is_players.call(other):
		return
	var trigger := other if is_players.call(area) else area
	if not triggers.has(trigger) or _entered.has(trigger) == is_inside:
		return
	if is_inside:
		_entered[trigger] = _describe_trigger(trigger)
	Notes.add("crossed", _entered[trigger].merged({"is_inside": is_inside}))
	if not is_inside:
		_entered.erase(trigger)


func _describe_trigger(area: Node) -> Dictionary:
	var path := Notes.path_of(area)
	var label := path.get_file()
	if label.begins_with("Area"):
		label = path.get_base_dir().get_file() + "/" + label
	return {"id": triggers[area], "name": label, "path": path, "key": Controls.key_of(area)}


## Whether it, or its parent, has the path of a scene among its exported values.
static func _names_scene(area: Node) -> bool:
	for node: Node in [area, area.get_parent()]:
		var script: Script = node.get_script()
		for property: Dictionary in script.get_script_property_list() if script else []:
			if property.usage & PROPERTY_USAGE_STORAGE and property.type == TYPE_STRING:
				var value := str(node.get(property.name))
				if value.ends_with("scn") or value.begins_with("uid://"):
					return true
	return false


static func _kind_of(node: Node) -> String:
	if node.scene_file_path or node.get_script() == null:
		return Notes.short(node.scene_file_path) if node.scene_file_path else str(node.name)
	return Notes.short(node.get_script().resource_path)


static func _is_leaving(node: Node) -> bool:
	while node and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node != null


func _script_reads_input(script: Script) -> bool:
	if script and not _reads_input.has(script):
		_reads_input[script] = "Input." in script.source_code or _script_reads_input(script.get_base_script())
	return script != null and _reads_input[script]
