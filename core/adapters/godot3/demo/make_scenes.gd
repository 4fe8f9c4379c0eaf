# Writes a scene for each one in world.levelsim, with as many nodes of each kind as the world says.
# With --mixed, bodies share pieces with the rest, for a world whose guard `bodies_last` is off.
extends SceneTree

const Core = preload("addons/levelsim/core.gd")
const Prop = preload("prop.gd")

const PIECE = 100  # objects

var _mesh
var _shape
var _placed = 0


func _init():
	var core = Core.new()
	if core.open("res://world.levelsim"):
		Directory.new().make_dir("res://scenes")
		for scene in core.scenes:
			_write(scene.name, scene.counts)
	else:
		printerr(core.error)
		OS.exit_code = 1
	quit()


func _write(name, counts):
	_mesh = _save(CubeMesh.new(), name + "_mesh.res")
	_shape = _save(BoxShape.new(), name + "_shape.res")
	var root = Spatial.new()
	root.name = name
	var apart = 0 if "--mixed" in OS.get_cmdline_args() else counts[Core.Count.BODIES]
	var shared = [counts[0] - 2 * apart, counts[1], counts[2] - apart, counts[3] - apart]
	var pieces = (counts[0] + PIECE - 1) / PIECE
	for index in pieces:
		var share = []
		for count in shared:
			share.append(count * (index + 1) / pieces - count * index / pieces)
		_add_piece(root, share)
	if apart > 0:
		_add_piece(root, [2 * apart + 1, 0, apart, apart]).add_to_group("levelsim_bodies", true)
	_save(_pack(root), name + ".scn")


# A collider is two objects: a shape, and the body that has it. What is left over is meshes.
func _add_piece(root, counts):
	var piece = Spatial.new()
	for index in counts[Core.Count.COLLIDERS]:
		var body = _place(StaticBody.new() if index >= counts[Core.Count.BODIES] else RigidBody.new(), piece)
		var collider = CollisionShape.new()
		collider.shape = _shape
		body.add_child(collider)
		collider.owner = piece
		if body is RigidBody:
			body.gravity_scale = 0
			body.can_sleep = false
	for _each in counts[Core.Count.SCRIPTS]:
		_place(Prop.new(), piece)
	for _each in counts[0] - 1 - counts[Core.Count.SCRIPTS] - 2 * counts[Core.Count.COLLIDERS]:
		_place(MeshInstance.new(), piece).mesh = _mesh
	var name = "%s_%d" % [root.name, root.get_child_count()]
	var instance = _save(_pack(piece), name + ".scn").instance()
	instance.name = name
	root.add_child(instance)
	instance.owner = root
	return instance


# On a grid, since colliders that overlap cost far more than their number says.
func _place(node, piece):
	node.translation = Vector3(_placed % 200, _placed / 40000, _placed / 200 % 200) * 4
	_placed += 1
	node.name = "n%d" % piece.get_child_count()
	piece.add_child(node)
	node.owner = piece
	return node


func _pack(node):
	var packed = PackedScene.new()
	packed.pack(node)
	node.free()
	return packed


func _save(resource, file):
	resource.take_over_path("res://scenes/" + file)
	if ResourceSaver.save(resource.resource_path, resource) != OK:
		OS.exit_code = 1
	return resource
