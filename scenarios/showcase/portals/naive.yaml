# The same worlds, all read at boot. Each gets its colliders in one frame, and saves are not flushed.
format: 1
extends: cured.yaml

streaming:
  load_everything: true
  collider_group: all_at_once
guards: {save_flush: off}
