# A run saved by levelsim. `levelsim replay` with this file repeats it.
format: 1
scenario: ../spread.lua
finding:
  kind: hitch
  subject: cave
  severity: error
  at_us: 220000
  message: "hitch at 0.22 s: the frame took 20.1 ms of a budget of 20 ms: 11.9 ms base and 8.2 ms objects of cave (820)"
story:
  - 0.000 s   phase boot
  - 0.040 s   phase ready
  - "0.200 s > scenario: need cave"
  - "0.200 s   cave: needed by scenario as active"
  - "0.200 s   cave: load requested"
  - "0.220 s   cave: loaded"
  - "0.220 s   cave: activating"
  - "0.220 s   cave: active"
  - 0.220 s ! hitch (cave)
seed: 29
inputs:
  - path: ../spread.lua
    hash: xxh64-b9ec9b0527d6d8be
  - path: ../spread.yaml
    hash: xxh64-3b7417b2e9f3ddfe
choices:
  frame:
    - draws: 0*11, base=196, base=0
