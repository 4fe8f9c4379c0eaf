# What each scripted object of the generated scenes runs.
extends Spatial

var resets = 0


func _ready():
	add_to_group("props")


func _levelsim_reset():
	resets += 1
