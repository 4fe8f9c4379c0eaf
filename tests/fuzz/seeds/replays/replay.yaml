format: 1
scenario: ../walk.lua
platform: ps4
driver: own.lua
shuffle: true
set:
  - flow.timeout=none
faults:
  silent: 0.02
finding: {kind: soft_lock, subject: door, severity: error, at_us: 2720000, message: "waiting for door"}
story:
  - 1.040 s > transition to two
seed: 1
inputs:
  - path: ../walk.lua
    hash: xxh64-00fe231320fb047a
choices:
  fault.silent:
    - step: strikes=1
      times: 2
  roam%2C:
    - draws: 0*11, transition=1, re%20start=0
