extends SceneTree
## Compiles each of the agent's scripts, with the warnings that project.godot turns into errors.

const FOLDER := "res://addons/levelsim_agent/"


func _init() -> void:
	var failures := 0
	for file in DirAccess.get_files_at(FOLDER):
		if file.ends_with(".gd"):
			var script := load(FOLDER + file) as GDScript
			failures += int(script == null or not script.can_instantiate())
	if failures == 0:
		print("all scripts compile")
	quit(failures)
