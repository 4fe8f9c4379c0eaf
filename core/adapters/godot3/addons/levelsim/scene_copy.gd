# A loaded scene, which enters the tree and leaves it piece by piece.
#
# Godot cannot interrupt instance(), so the pieces have to be scenes themselves: a root with no script and
# no connection, whose children are all instanced scenes. Any other scene is one piece.
extends Reference

const Core = preload("core.gd")

# A piece in one of these groups keeps step with that count. The others keep step with objects.
const _GROUPS = {"levelsim_colliders": Core.Count.COLLIDERS, "levelsim_bodies": Core.Count.BODIES}

var root = null
var on = [0, 0, 0, 0]

var _packed
var _state
var _parent
var _totals
var _in_pieces
var _pieces = [[], [], [], []]  # by count: their places in _state
var _nodes = [[], [], [], []]  # by count: those that are in the tree


func _init(packed, totals, parent):
	_packed = packed
	_state = packed.get_state()
	_totals = totals
	_parent = parent
	_in_pieces = _can_be_split()
	for index in range(1, _state.get_node_count()) if _in_pieces else [0]:
		var count = Core.Count.OBJECTS
		for group in _state.get_node_groups(index):
			count = _GROUPS.get(group, count)
		_pieces[count].append(index)


func is_whole():
	return on == _totals


func is_bare():
	return on == [0, 0, 0, 0]


# `direction` is 1 to switch that much on, and -1 to switch it off.
func change(counts, direction):
	for count in 4:
		on[count] += direction * counts[count]
	if _in_pieces and not root:
		root = _set_up(ClassDB.instance(_state.get_node_type(0)), 0)
		_parent.add_child(root)
	for count in 4:
		var pieces = _pieces[count]
		var nodes = _nodes[count]
		var due = _pieces_due(count, direction)
		while nodes.size() < due:
			nodes.append(_add(pieces[nodes.size()]))
		# Last to first, because Godot renumbers all the later siblings of a child that goes.
		while nodes.size() > due:
			var node = nodes.pop_back()
			if is_instance_valid(node):
				node.free()
	if direction < 0 and is_bare():
		if _in_pieces:
			root.free()
		root = null


func _pieces_due(count, direction):
	if _totals[count] == 0:
		return _pieces[count].size() if direction > 0 or not is_bare() else 0
	return (_pieces[count].size() * on[count] + _totals[count] - 1) / _totals[count]


func _add(index):
	if not _in_pieces:
		root = _packed.instance()
		_parent.add_child(root)
		return root
	var node = _set_up(_state.get_node_instance(index).instance(), index)
	root.add_child(node)
	return node


func _set_up(node, index):
	node.name = _state.get_node_name(index)
	for property in _state.get_node_property_count(index):
		node.set(_state.get_node_property_name(index, property), _state.get_node_property_value(index, property))
	for group in _state.get_node_groups(index):
		node.add_to_group(group)
	return node


func _can_be_split():
	if _state.get_connection_count() > 0 or _state.get_node_instance(0):
		return false
	for property in _state.get_node_property_count(0):
		if _state.get_node_property_name(0, property) == "script":
			return false
	for index in range(1, _state.get_node_count()):
		if not _state.get_node_instance(index) or _state.get_node_path(index, true) != NodePath("."):
			return false
	return true
