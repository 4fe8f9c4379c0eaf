# Brings each scene in by itself through the adapter, in an order that follows from RUN, and logs to LOG.
extends SceneTree

const Host = preload("addons/levelsim/host.gd")

const IDLE_FRAMES = 3


func _initialize():
	var host = Host.new()
	root.add_child(host)
	host.scene_paths = "res://scenes/%s.scn"
	host.polls_per_frame = 1
	if host.start("res://world.levelsim", OS.get_environment("LOG")):
		_measure(host)
	else:
		printerr(host.core.error)
		OS.exit_code = 1
		quit()


func _measure(host):
	var scenes = host.core.scenes.slice(1, host.core.scenes.size() - 1)
	seed(int(OS.get_environment("RUN")))
	scenes.shuffle()
	while not host.is_ready():
		yield(self, "idle_frame")
	for scene in scenes:
		host.need("bench", scene.name)
		while not host.is_active(scene.name):
			yield(self, "idle_frame")
		for _each in IDLE_FRAMES:
			yield(self, "idle_frame")
		host.need("bench", scene.name, "none")
		for _each in 3 * IDLE_FRAMES:
			yield(self, "idle_frame")
	host.stop()
	quit()
