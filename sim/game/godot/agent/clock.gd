extends RefCounted
## The game's wall clock. Within a frame it moves with the modelled cost of what is done, and a little with each
## reading, so that a loop which works until its time is up ends as it would on the platform.

const USEC_PER_READING := 5.0

static var frame_usec := 0.0
static var now_usec := 0.0

static var _frame_began := 0.0


static func read() -> int:
	now_usec += USEC_PER_READING
	return int(now_usec)


static func end_frame() -> void:
	_frame_began = maxf(_frame_began + frame_usec, now_usec)
	now_usec = _frame_began
