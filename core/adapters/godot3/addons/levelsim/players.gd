# Tells core where each player's node is, and holds or moves it when core says so.
extends Reference

const Core = preload("core.gd")

var _core
var _journal
var _players = []


func _init(core, journal):
	_core = core
	_journal = journal


# levelsim has z up, and Godot y.
static func to_point(vector):
	return [vector.x, -vector.z, vector.y]


static func to_vector(point):
	return Vector3(point[0], point[2], -point[1])


func name_of(id):
	return _players[id].name


func is_admitted(node):
	var id = _id_of(node)
	return id >= 0 and _players[id].how == null


func is_anyone_arriving():
	for player in _players:
		if player.node and player.how != null:
			return true
	return false


# The node's position is its destination. With no `space`, the player stays in its current space.
func arrive(node, how, space):
	var id = _id_of(node)
	if id < 0:
		id = _players.size()
		_players.append({"node": node, "name": node.name, "space": 0})
		node.connect("tree_exiting", self, "_leave", [id], CONNECT_ONESHOT)
	var player = _players[id]
	player.how = how
	player.at = to_point(node.global_transform.origin)
	if space >= 0:
		player.space = space
	var kind = Core.ARRIVALS.find(how)
	_journal.tell(Core.In.PLAYER_ARRIVING, {"player": id, "space": player.space, "at": player.at, "how": kind})
	var fields = _whereabouts(player)
	fields.how = how
	_journal.record("arriving", fields)


# Reports the leg that each player has walked since `since_ns`.
func follow(since_ns):
	for id in _players.size():
		var player = _players[id]
		if not player.node or player.how != null:
			continue
		var at = to_point(player.node.global_transform.origin)
		if at == player.at:
			continue
		_journal.tell(Core.In.PLAYER_MOVED, {
			"player": id, "space": player.space, "from": player.at, "to": at,
			"start_ns": since_ns, "end_ns": _journal.now_ns
		})
		_journal.record("moved", {"who": player.name, "to": at})
		player.at = at


func obey(command):
	var player = _players[command.player]
	if not player.node:
		return
	if command.kind == Core.Cmd.MOVE_PLAYER:
		player.node.global_transform.origin = to_vector(command.at)
		arrive(player.node, "carried", command.space)
	elif command.kind == Core.Cmd.ADMIT:
		_journal.record("arrived" if player.has("joined") else "joined", _whereabouts(player))
		player.joined = true
		player.how = null


func _leave(id):
	_players[id].node = null
	_journal.tell(Core.In.PLAYER_LEFT, {"player": id})
	_journal.record("left", {"who": _players[id].name})


func _whereabouts(player):
	return {"who": player.name, "space": _core.spaces[player.space].name, "at": player.at}


func _id_of(node):
	for id in _players.size():
		if _players[id].node == node:
			return id
	return -1
