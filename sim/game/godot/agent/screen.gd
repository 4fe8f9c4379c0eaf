extends RefCounted
## Finds what is drawn over the whole screen, in front of the player or else of a button.

const Notes := preload("notes.gd")

const AWAITING_METHOD := "_signal_callback"

var candidates: Dictionary[CanvasItem, bool] = {}

var _texture_alphas: Dictionary[int, float] = {}
var _uniforms: Dictionary[int, PackedStringArray] = {}


func consider(item: CanvasItem) -> void:
	if item is Control or item.get_parent() is Camera2D or _layer_of(item) > 0:
		candidates[item] = true


func covers(player: Node, buttons: Array[BaseButton]) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for item in candidates:
		if not item.is_visible_in_tree() or item.modulate.a == 0.0:
			continue
		var opacity := _opacity(item)
		if opacity < 0.01 or not _fills_screen(item):
			continue
		var hides := func(other: Node) -> bool: return _is_in_front(item, other)
		if hides.call(player) if player else buttons.is_empty() or buttons.any(hides):
			found.append(
				{"path": Notes.path_of(item), "opacity": opacity, "look": _look(item), "where": _script_place(item)}
			)
	return found


func _opacity(item: CanvasItem) -> float:
	var alpha := item.self_modulate.a
	if item is ColorRect or item is Polygon2D:
		alpha *= item.color.a
	elif item is TextureRect or item is Sprite2D:
		alpha *= _alpha_of(item.texture)
	else:
		var style := (item as Control).get_theme_stylebox("panel") as StyleBoxFlat
		alpha *= style.bg_color.a if style and style.draw_center else 0.0
	if item.material is CanvasItemMaterial and item.material.blend_mode != CanvasItemMaterial.BLEND_MODE_MIX:
		return 0.0
	if item.material is ShaderMaterial:
		alpha = 1.0
	while item:
		alpha *= item.modulate.a
		item = item.get_parent() as CanvasItem
	return clampf(alpha, 0.0, 1.0)


## At its centre, where a vignette or a frame is clear.
func _alpha_of(texture: Texture2D) -> float:
	if texture == null or texture is ViewportTexture:
		return 0.0
	var id := texture.get_instance_id()
	if not _texture_alphas.has(id):
		var image := texture.get_image()
		if image == null or image.is_empty():
			_texture_alphas[id] = 0.0
		elif image.is_compressed():
			_texture_alphas[id] = 1.0 if image.detect_alpha() == Image.ALPHA_NONE else 0.0
		else:
			_texture_alphas[id] = image.get_pixelv(image.get_size() / 2).a
	return _texture_alphas[id]


static func _fills_screen(item: CanvasItem) -> bool:
	var viewport := item.get_viewport()
	if viewport != item.get_tree().root and not viewport.get_parent() is SubViewportContainer:
		return false
	var rect := Rect2()
	if item is Control:
		rect.size = item.size
	elif item is Sprite2D:
		rect = item.get_rect()
	else:
		for point: Vector2 in item.polygon:
			rect = rect.expand(point)
	var screen := viewport.get_visible_rect()
	return (item.get_global_transform_with_canvas() * rect).encloses(screen.grow(-screen.size.y / 20))


## No shader runs here, so its numbers stand for what it would draw. Empty if there is no shader.
func _look(item: CanvasItem) -> String:
	var material := item.material as ShaderMaterial
	if material == null or material.shader == null:
		return ""
	var id := material.shader.get_instance_id()
	if not _uniforms.has(id):
		var names := PackedStringArray()
		for found in RegEx.create_from_string(r"uniform\s+float\s+(\w+)").search_all(material.shader.code):
			names.append(found.get_string(1))
		_uniforms[id] = names
	var look := "shader"
	for uniform in _uniforms[id]:
		var value: Variant = material.get_shader_parameter(uniform)
		if value is float or value is int:
			look += " %s=%.1f" % [uniform, value]
	return look


static func _is_in_front(item: CanvasItem, other: Node) -> bool:
	while other and other.get_viewport() != item.get_viewport():
		other = other.get_viewport().get_parent()
	if other == null:
		return false
	if not other is CanvasItem:
		return _layer_of(item) >= 0
	if _layer_of(item) != _layer_of(other):
		return _layer_of(item) > _layer_of(other)
	if _z_of(item) != _z_of(other):
		return _z_of(item) > _z_of(other)
	return item.is_greater_than(other)


static func _layer_of(item: CanvasItem) -> int:
	var node := item.get_parent()
	while node and not node is Viewport:
		if node is CanvasLayer:
			return node.layer
		node = node.get_parent()
	return 0


static func _z_of(item: CanvasItem) -> int:
	var parent := item.get_parent() as CanvasItem
	return item.z_index + (_z_of(parent) if parent and item.z_as_relative else 0)


## The nearest script above a node, with the line at which it awaits one of its own signals, if it does.
static func _script_place(node: Node) -> String:
	while node and node.get_script() == null:
		node = node.get_parent()
	if node == null:
		return ""
	var script: Script = node.get_script()
	var file := Notes.short(script.resource_path)
	for own in script.get_script_signal_list():
		for connection in node.get_signal_connection_list(own.name):
			var listener: Callable = connection.callable
			var at := script.source_code.find("await " + own.name)
			if at >= 0 and listener.get_method() == AWAITING_METHOD:
				return "%s:%d" % [file, script.source_code.count("\n", 0, at) + 1]
	return file
