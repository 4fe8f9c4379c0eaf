extends RefCounted
## Bounding boxes. In 2D they have no depth. A box without a size is no box.

static var _ground_by_scene: Dictionary[String, AABB] = {}


static func transform_of(node: Node, is_global: bool) -> Transform3D:
	if node is Node3D:
		return node.global_transform if is_global else node.transform
	if node is CanvasItem:
		var flat: Transform2D = node.get_global_transform() if is_global else node.get_transform()
		return Transform3D(_deep(flat.x), _deep(flat.y), Vector3.BACK, _deep(flat.origin))
	return Transform3D.IDENTITY


## Of the enabled shapes of a body or an area, in the world.
static func of_collider(owner: Node) -> AABB:
	var box := AABB()
	for child in owner.get_children():
		if child.get("disabled") == false:
			box = _join(box, _of_shape(child), transform_of(child, true))
	return box


## Of what stands still in a scene, in its root's own space. It is worked out once for each file.
static func ground(node: Node) -> AABB:
	var file := node.scene_file_path
	if _ground_by_scene.has(file):
		return _ground_by_scene[file]
	var box := AABB()
	if not _moves_or_is_overlay(node):
		box = _own_ground(node)
		for child in node.get_children():
			if not (node is Area2D or node is Area3D) or not _of_shape(child).has_surface():
				box = _join(box, ground(child), transform_of(child, false))
	if file:
		_ground_by_scene[file] = box
	return box


static func _moves_or_is_overlay(node: Node) -> bool:
	if node is PhysicsBody2D or node is PhysicsBody3D:
		return not (node is StaticBody2D or node is StaticBody3D)
	if node is Control:
		return not node.get_parent() is Node2D
	return node is CanvasLayer or node is Parallax2D or node is Camera2D or node is Camera3D


static func _own_ground(node: Node) -> AABB:
	if node is MeshInstance3D or node is CSGShape3D:
		return AABB(-node.size / 2, node.size) if node is CSGBox3D else node.get_aabb()
	if node is Sprite2D:
		return _flat(node.get_rect())
	if node is ColorRect or node is TextureRect:
		return _flat(Rect2(Vector2.ZERO, node.size))
	if node is Polygon2D:
		return _around(node.polygon)
	if (node is TileMapLayer or node is TileMap) and node.tile_set:
		var cells: Rect2i = node.get_used_rect()
		return _flat(Rect2(cells.position * node.tile_set.tile_size, cells.size * node.tile_set.tile_size))
	if node is GridMap:
		var box := AABB()
		for cell: Vector3i in node.get_used_cells():
			box = _join(box, AABB(Vector3(cell) * node.cell_size, node.cell_size), Transform3D.IDENTITY)
		return box
	return _of_shape(node)


static func _of_shape(node: Node) -> AABB:
	if node is CollisionShape2D and node.shape and not node.shape is WorldBoundaryShape2D:
		return _flat(node.shape.get_rect())
	if node is CollisionShape3D and node.shape and not node.shape is WorldBoundaryShape3D:
		var shape: Shape3D = node.shape
		return AABB(-shape.size / 2, shape.size) if shape is BoxShape3D else shape.get_debug_mesh().get_aabb()
	if node is CollisionPolygon2D:
		return _around(node.polygon)
	if node is CollisionPolygon3D:
		return _around(node.polygon).grow(node.depth / 2)
	return AABB()


static func _join(box: AABB, other: AABB, transform: Transform3D) -> AABB:
	if not other.has_surface():
		return box
	return box.merge(transform * other) if box.has_surface() else transform * other


static func _around(points: PackedVector2Array) -> AABB:
	if points.is_empty():
		return AABB()
	var rect := Rect2(points[0], Vector2.ZERO)
	for point in points:
		rect = rect.expand(point)
	return _flat(rect)


static func _flat(rect: Rect2) -> AABB:
	return AABB(_deep(rect.position), _deep(rect.size))


static func _deep(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)
