# Two players walk through a valley, go on to a fort, and restart there. It writes game.jsonl.
# With --silent, the gate never reports that it has shut for the restart.
extends SceneTree

const Host = preload("addons/levelsim/host.gd")

const SPEED = 20.0
const PATIENCE = 20.0  # seconds, after which the players give up on a wait

var host = Host.new()
var gate = Node.new()


func _initialize():
	root.add_child(host)
	host.scene_paths = "res://scenes/%s.scn"
	if not host.start("res://world.levelsim", "res://game.jsonl"):
		printerr(host.core.error)
		OS.exit_code = 1
		quit()
		return
	gate.name = "gate"
	root.add_child(gate)
	host.add_participant(gate)
	host.connect("phase_began", self, "_move_gate")
	_play()


func _move_gate(phase):
	if phase in ["transition.main", "restart.pre"]:
		var ticket = host.take_ticket(gate)
		yield(create_timer(0.5), "timeout")
		if phase != "restart.pre" or not "--silent" in OS.get_cmdline_args():
			ticket.done()


func _play():
	yield(_settle("booted"), "completed")
	var ann = _join("ann", Vector3(10, 0, -5))
	var bob = _join("bob", Vector3(20, 0, -15))
	yield(_settle("joined"), "completed")
	_walk(bob, Vector3(150, 0, -15))
	yield(_walk(ann, Vector3(250, 0, -5)), "completed")
	yield(_settle("walked in"), "completed")
	yield(_walk(ann, Vector3(120, 0, -5)), "completed")
	yield(_settle("walked back"), "completed")
	host.transition("fort")
	yield(_settle("moved on"), "completed")
	yield(_walk(bob, bob.translation + Vector3(20, 0, 0)), "completed")
	host.restart()
	yield(_settle("restarted"), "completed")
	host.stop()
	quit()


func _join(name, at):
	var player = Spatial.new()
	player.name = name
	player.translation = at
	root.add_child(player)
	host.join(player)
	return player


func _walk(player, to):
	while player.translation != to:
		yield(self, "idle_frame")
		player.translation = player.translation.move_toward(to, SPEED * root.get_process_delta_time())


# Waits for the world, and then says what the engine itself has in its tree.
func _settle(story):
	var patience = create_timer(PATIENCE)
	while patience.time_left > 0 and (not host.is_ready() or host.is_streaming()):
		yield(self, "idle_frame")
	yield(create_timer(2), "timeout")
	var scenes = PoolStringArray()
	for scene in host.core.scenes:
		if host.is_active(scene.name):
			scenes.append("%s at %s" % [scene.name, host.root_of(scene.name).global_transform.origin.abs()])
	var resets = 0
	for prop in get_nodes_in_group("props"):
		resets += prop.resets
	print("%s: %d nodes, %d reset; %s" % [story, get_node_count(), resets, scenes.join(", ")])
