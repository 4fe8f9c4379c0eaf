# Godot 3, with ResourceInteractiveLoader.
# docs/reference/platforms.md says what each rule rests on.
format: 1
engine:
  cancels_loads: true
  garbage: nothing
streaming:
  activation: all_at_once
  retries: 0
  sweep: never
