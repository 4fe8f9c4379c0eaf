extends CanvasLayer
## Fades to black while the next scene loads, and fades back in.

const FADE_SECONDS := 0.3

var is_busy := false


func go_to(path: String) -> void:
	if is_busy:
		return
	is_busy = true
	ResourceLoader.load_threaded_request(path)
	await _fade_to(1.0)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await get_tree().process_frame
	var scene := ResourceLoader.load_threaded_get(path) as PackedScene
	get_tree().change_scene_to_packed(scene if scene else load("res://title.tscn"))
	await _fade_to(0.0)
	is_busy = false


func _fade_to(opacity: float) -> Signal:
	return create_tween().tween_property($Black, "color:a", opacity, FADE_SECONDS).finished
