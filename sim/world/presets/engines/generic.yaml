# An engine with no quirks of its own.
# docs/reference/platforms.md says what each rule rests on.
format: 1
engine:
  cancels_loads: true
  garbage: assets
