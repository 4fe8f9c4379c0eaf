class_name LevelsimSemaphore
extends RefCounted
## Stands in for Semaphore, so that a thread which has to wait ends its turn.

var _lock := Mutex.new()
var _count := 0


func post(count := 1) -> void:
	_lock.lock()
	_count += count
	_lock.unlock()


func try_wait() -> bool:
	_lock.lock()
	var is_open := _count > 0
	if is_open:
		_count -= 1
	_lock.unlock()
	return is_open


func wait() -> void:
	while not try_wait():
		LevelsimThread.wait_until(func() -> bool: return _count > 0)
