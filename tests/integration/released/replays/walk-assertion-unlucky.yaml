# A run saved by levelsim. `levelsim replay` with this file repeats it.
format: 1
scenario: ../walk.lua
finding:
  kind: assertion
  subject: unlucky
  severity: error
  at_us: 160000
  message: "check 'unlucky' failed at 0.16 s (walk.lua:11)"
story:
  - "0.000 s > p1: join at (10, 10)"
  - 0.000 s   phase boot
  - 0.140 s   phase ready
  - "0.160 s   unlucky: check failed (where walk.lua:11)"
  - 0.160 s ! assertion (unlucky)
seed: 2
inputs:
  - path: ../walk.lua
    hash: xxh64-9bd1033274af7598
  - path: ../world.yaml
    hash: xxh64-8d7b0775e7fda463
choices:
  scenario:
    - step: chance=0, int=2
