extends CenterContainer


func _on_start_pressed() -> void:
	Travel.go_to("res://yard.tscn")
