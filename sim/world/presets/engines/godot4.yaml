# Godot 4, with threaded loading.
# docs/reference/platforms.md says what each rule rests on.
format: 1
engine:
  cancels_loads: false
  garbage: nothing
streaming:
  activation: all_at_once
  retries: 0
  sweep: never
