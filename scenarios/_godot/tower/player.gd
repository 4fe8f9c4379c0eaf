extends CharacterBody2D

const SPEED := 240.0


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("left", "right", "up", "down") * SPEED
	move_and_slide()
	position = position.clamp(Vector2.ZERO, get_viewport_rect().size)
