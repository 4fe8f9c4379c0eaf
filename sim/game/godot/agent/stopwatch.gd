extends RefCounted
## Real time since it was made, without the time for which a busy machine kept this thread from a processor.

var _waited := _waited_usec()
var _began := Time.get_ticks_usec()


func stop() -> int:
	var passed := Time.get_ticks_usec() - _began
	var waited := _waited_usec() - _waited
	# A wait that is longer fell just outside.
	return passed - waited if waited < passed else passed


static func _waited_usec() -> int:
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 1).to_int() / 1000 if file else 0
