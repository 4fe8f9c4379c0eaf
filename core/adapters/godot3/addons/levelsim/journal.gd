# Collects the inputs for core's next tick, and writes the log that `levelsim check` reads.
extends Reference

var now_ns = 0  # when this frame began
var inbox = []

var _file = null
var _frame = 0
var _causes = []


func open_log(path):
	var file = File.new()
	if file.open(path, File.WRITE) != OK:
		return false
	_file = file
	record("log", {"format": 1})
	return true


func tell(kind, fields):
	fields.kind = kind
	inbox.append(fields)


func record(event, fields):
	if _file:
		var rest = to_json(fields).trim_prefix("{")
		var start = '{"t_us":%d,"frame":%d,"event":"%s"' % [now_ns / 1000, _frame, event]
		_file.store_line(start + ("," if fields else "") + rest)


# Records work that is part of this frame's cost.
func charge(scene, work, count):
	if count > 0:
		_causes.append({"scene": scene, "work": work, "count": count})


func end_frame(cost_ns, length_ns):
	record("frames", {"cost_us": cost_ns / 1000, "causes": _causes})
	_causes = []
	_frame += 1
	now_ns += length_ns


func close_log(pending):
	record("ended", {"pending": pending})
	if _file:
		_file.close()
	_file = null
