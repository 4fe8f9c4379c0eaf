# The same world with each scene activated at once, and its bodies woken with its objects.
# The colliders still come in groups, so the bodies are awake before their ground is there.
format: 1
extends: cured.yaml

streaming:
  activation: all_at_once
guards: {bodies_last: off}
