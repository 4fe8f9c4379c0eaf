extends RefCounted
## Ends each sound by the game's clock. The mixer follows the wall clock, so it is all but stopped.

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")

const FRAMES_BETWEEN_LOOKS := 6

## For each player: its playback's id, and the seconds that it has played.
var players: Dictionary[Node, Array] = {}


func _init() -> void:
	AudioServer.playback_speed_scale = 1e-5


func advance() -> void:
	if Notes.frame % FRAMES_BETWEEN_LOOKS != 0:
		return
	for player: Variant in players.keys():
		if not is_instance_valid(player) or not players.has(player) or not player.playing:
			continue
		if not player.can_process() or not player.has_stream_playback():
			continue
		var state := players[player]
		var playback: int = player.get_stream_playback().get_instance_id()
		if state[0] != playback:
			state.assign([playback, 0.0])
		state[1] += FRAMES_BETWEEN_LOOKS * Clock.frame_usec / 1e6 * player.pitch_scale
		if state[1] >= _length(player.stream):
			player.stop()
			player.finished.emit()


static func _length(stream: AudioStream) -> float:
	if stream is AudioStreamRandomizer and stream.streams_count > 0:
		stream = stream.get_stream(0)
	if stream == null or stream.get("loop") or stream.get("loop_mode") or stream.get_length() == 0.0:
		return INF
	return stream.get_length()
