extends Node2D

@export_file("*.tscn") var next_level: String


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		$PauseMenu.show()
		get_tree().paused = true


func _on_resume_pressed() -> void:
	$PauseMenu.hide()
	get_tree().paused = false


func _on_door_body_entered(_body: Node2D) -> void:
	Travel.go_to(next_level)
