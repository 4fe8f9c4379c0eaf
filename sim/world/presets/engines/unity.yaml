# Unity, with additive scenes.
# docs/reference/platforms.md says what each rule rests on.
format: 1
engine:
  cancels_loads: false
  single_queue: true
  blocking_waits_for_all: true
  disable_pass: true
  garbage: assets
  load_budget: 4ms    # backgroundLoadingPriority: BelowNormal; consoles start at Normal, 10ms
streaming:
  activation: all_at_once
  retries: 0
  sweep: never
