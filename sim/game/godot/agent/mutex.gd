class_name LevelsimMutex
extends RefCounted
## Stands in for Mutex, so that a thread which has to wait ends its turn.

const Notes := preload("notes.gd")
const Clock := preload("clock.gd")

## A thread that locks this often in one frame may be polling, and lets the frame end.
const MOST_LOCKS := 2000

var _real := Mutex.new()
var _depth := 0
var _frame := 0
var _locks := 0


func lock() -> void:
	_locks = _locks + 1 if _frame == Notes.frame else 0
	_frame = Notes.frame
	if _locks > MOST_LOCKS and LevelsimThread.has_turn():
		var now := Clock.now_usec
		LevelsimThread.wait_until(func() -> bool: return Clock.now_usec > now)
		_locks = 0
	while not try_lock():
		LevelsimThread.wait_until(func() -> bool: return _depth == 0)


func try_lock() -> bool:
	if not _real.try_lock():
		return false
	_depth += 1
	return true


func unlock() -> void:
	_depth = maxi(_depth - 1, 0)
	_real.unlock()
