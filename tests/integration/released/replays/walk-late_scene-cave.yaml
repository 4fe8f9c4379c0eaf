# A run saved by levelsim. `levelsim replay` with this file repeats it.
format: 1
scenario: ../walk.lua
finding:
  kind: late_scene
  subject: cave
  severity: error
  at_us: 9160000
  message: "late scene at 9.16 s: p1 walked into cave, which was loading, requested 1 s before; it was active 9.02 s too late"
story:
  - " 0.000 s > p1: join at (10, 10)"
  - " 0.000 s   phase boot"
  - " 0.140 s   phase ready"
  - " 0.160 s > p1: walk to (150, 10)"
  - " 8.160 s   cave: needed by p1 as active"
  - " 8.160 s   cave: load requested"
  - " 9.160 s ! late_scene (cave)"
  - "18.180 s   cave: loaded"
  - "18.180 s   cave: activating"
  - "18.180 s   cave: active"
seed: 2
inputs:
  - path: ../walk.lua
    hash: xxh64-9bd1033274af7598
  - path: ../world.yaml
    hash: xxh64-8d7b0775e7fda463
choices:
  scenario:
    - step: chance=1
    - step: int=0
