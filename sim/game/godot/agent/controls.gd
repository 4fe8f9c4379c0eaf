extends RefCounted
## The buttons, actions and keys that a player could press, and pressing them as a mouse or a keyboard would.

const Notes := preload("notes.gd")

const KEY_PREFIX := "key "
## Where the pointer is for an action that is bound to a mouse button.
const CORNER := Vector2(2, 2)

var buttons: Dictionary[BaseButton, bool] = {}
## The built-in actions, and the keys, that the game's scripts name.
var mentioned: Array

var _listed: Array[BaseButton] = []


static func key_of(node: Node) -> String:
	var holder := node.owner if node.owner else node
	if not holder.scene_file_path or not holder.is_inside_tree():
		return Notes.path_of(node)
	return Notes.short(holder.scene_file_path) + ":" + Notes.path_of(node).trim_prefix(Notes.path_of(holder))


func visible_buttons() -> Array[BaseButton]:
	var found: Array[BaseButton] = []
	for button in buttons:
		if button.is_visible_in_tree() and not button.disabled and button.get_window().visible:
			found.append(button)
	return found


func list_buttons(root: Window) -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	_listed.clear()
	for button: Variant in visible_buttons():
		if not is_instance_valid(button) or not button.is_inside_tree() or not button.can_process():
			continue
		var has_focus: bool = button.has_focus()
		if _is_under_pointer(button, root) or has_focus:
			var text: Variant = button.get("text")
			var label: String = button.tr(text).strip_edges() if text is String else ""
			var entry := {"kind": "button", "id": _listed.size(), "name": label if label else str(button.name)}
			list.append(entry.merged({"path": Notes.path_of(button), "key": key_of(button), "uses_focus": has_focus}))
			_listed.append(button)
	return list


func list_inputs() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var names := InputMap.get_actions().filter(func(action: String) -> bool: return not action.begins_with("ui_"))
	for input: String in names + mentioned:
		var event := _event_for(input)
		if event:
			list.append({"kind": "input", "name": input, "key": input, "uses_focus": event.is_action("ui_accept")})
	return list


## The keyboard reaches the button that has the focus even through an overlay.
func click(id: int, root: Window) -> void:
	var button := _listed[id]
	if not _is_under_pointer(button, root):
		if button.has_focus():
			send("ui_accept", true)
			send("ui_accept", false)
		return
	for is_down: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
		event.pressed = is_down
		event.position = root.get_final_transform() * _centre(button, root)
		event.global_position = event.position
		Input.parse_input_event(event)


func send(input: String, is_down: bool) -> void:
	var event := _event_for(input)
	if event is InputEventJoypadMotion:
		event.axis_value *= float(is_down)
	elif event:
		event.set("pressed", is_down)
	if event:
		Input.parse_input_event(event)


static func _event_for(input: String) -> InputEvent:
	var event: InputEvent
	if input.begins_with(KEY_PREFIX):
		var code := OS.find_keycode_from_string(input.trim_prefix(KEY_PREFIX))
		if code == KEY_NONE:
			return null
		event = InputEventKey.new()
		event.keycode = code
	elif InputMap.has_action(input) and InputMap.action_get_events(input):
		var bound := InputMap.action_get_events(input)
		event = bound[maxi(bound.find_custom(func(each: InputEvent) -> bool: return each is InputEventKey), 0)].duplicate()
		event.device = maxi(event.device, 0)
	if event is InputEventKey:
		event.keycode = event.keycode if event.keycode else event.physical_keycode
		event.physical_keycode = event.physical_keycode if event.physical_keycode else event.keycode
	elif event is InputEventMouseButton:
		event.position = CORNER
		event.global_position = CORNER
	return event


static func _centre(button: Control, root: Window) -> Vector2:
	var at := button.get_global_transform_with_canvas() * (button.size / 2)
	var viewport := button.get_viewport()
	while viewport != root:
		var holder := viewport.get_parent()
		at = viewport.get_final_transform() * at
		if viewport is Window:
			return at + Vector2(viewport.position)
		if holder is SubViewportContainer:
			at = holder.get_global_transform_with_canvas() * (at * (holder.stretch_shrink if holder.stretch else 1))
		viewport = holder.get_viewport()
	return at


static func _is_under_pointer(button: BaseButton, root: Window) -> bool:
	for window in root.get_embedded_subwindows():
		if window.visible and window.exclusive and not window.is_ancestor_of(button):
			return false
	var motion := InputEventMouseMotion.new()
	motion.position = _centre(button, root)
	motion.global_position = motion.position
	if not root.get_visible_rect().has_point(motion.position):
		return false
	root.push_input(motion, true)
	var hovered := button.get_viewport().gui_get_hovered_control() if button.is_inside_tree() else null
	while hovered and hovered != button and hovered.mouse_filter != Control.MOUSE_FILTER_STOP:
		hovered = hovered.get_parent_control()
	return hovered == button
