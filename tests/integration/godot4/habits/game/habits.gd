extends CanvasLayer
## What games do that a test harness can trip over. The scenarios beside this project call each.

const ROOM := "res://room.tscn"

var result: Variant

var _is_dissolving := false
var _extras := {}


func _ready() -> void:
	_extras["values"] = {}
	print("the veil is ready")


## It fails for any property between entering the tree and being ready.
func _get(property: StringName) -> Variant:
	return _extras["values"].get(property) if is_inside_tree() else null


## A second call in flight leaves the veil down.
func dissolve_to(path: String) -> void:
	if _is_dissolving:
		result = "broken"
		return
	_is_dissolving = true
	await create_tween().tween_property($Veil.material, "shader_parameter/amount", 1.0, 0.3).finished
	get_tree().change_scene_to_file(path)
	await get_tree().create_timer(0.2).timeout
	if result != "broken":
		create_tween().tween_property($Veil.material, "shader_parameter/amount", 0.0, 0.3)


func count_requests() -> void:
	var seen := [ResourceLoader.load_threaded_get_status(ROOM)]
	ResourceLoader.load_threaded_request(ROOM)
	ResourceLoader.load_threaded_request(ROOM)
	seen.append(ResourceLoader.load_threaded_get_status(ROOM))
	seen.append(ResourceLoader.load_threaded_get_status("uid://c2habitsroom"))
	for i in 3:
		seen.append(ResourceLoader.load_threaded_get(ROOM) != null)
	ResourceLoader.load_threaded_request("res://missing.tscn")
	while ResourceLoader.load_threaded_get_status("res://missing.tscn") == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await get_tree().process_frame
	ResourceLoader.load_threaded_request("res://missing.tscn")
	seen.append(ResourceLoader.load_threaded_get_status("res://missing.tscn"))
	result = str(seen)


func load_on_own_thread() -> void:
	var work := Semaphore.new()
	var thread := Thread.new()
	thread.start(
		func() -> Resource:
			work.wait()
			OS.delay_msec(200)
			return load(ROOM)
	)
	work.post()
	while thread.is_alive():
		await get_tree().process_frame
	get_tree().change_scene_to_packed(thread.wait_to_finish())


func wait_by_wall_clock_and_sound() -> void:
	var began := Time.get_ticks_msec()
	while Time.get_ticks_msec() - began < 1000:
		await get_tree().process_frame
	$Sound.stream = AudioStreamWAV.new()
	$Sound.stream.data = PackedByteArray(range($Sound.stream.mix_rate))
	$Sound.play()
	await $Sound.finished
	result = Time.get_ticks_msec() - began


func roll() -> String:
	randomize()
	var generator := RandomNumberGenerator.new()
	generator.randomize()
	return str(randi(), generator.randi(), Time.get_unix_time_from_system())


## Says which of these it found, or was able to do.
func reach_outside() -> String:
	var done: Array[String] = []
	for path: String in ["res://saved.txt", "user://saved.txt"]:
		if FileAccess.file_exists(path):
			done.append(path)
		FileAccess.open(path, FileAccess.WRITE).store_string("saved")
	if OS.execute("true", []) == 0:
		done.append("a program")
	if TCPServer.new().listen(0, "127.0.0.1") == OK:
		done.append("a socket")
	return str(done)


func quit() -> void:
	get_tree().quit()


func crash() -> void:
	OS.crash("on purpose")


func hang() -> void:
	Callable(OS, "delay_msec").call(600_000)
