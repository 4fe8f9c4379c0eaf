extends Node
## The first autoload. It adds the agent as an internal node, which a game that lists the root's children never sees.

var _agent: Node


func _init() -> void:
	_agent = load("res://addons/levelsim_agent/agent.gd").new()
	(Engine.get_main_loop() as SceneTree).root.add_child(_agent, false, Node.INTERNAL_MODE_BACK)


func _ready() -> void:
	if _agent == null or not _agent.get("is_ready"):
		get_tree().quit(1)  # this version of the engine cannot run the agent, and has printed why
	queue_free()
