# A run saved by levelsim. `levelsim replay` with this file repeats it.
format: 1
scenario: ../../../bench/scoreboard/twins/study.lua
set:
  - guards.save_flush=off
faults:
  power_cut: 0.03
  disk_full: 0.1
finding:
  kind: bad_save
  subject: roam
  severity: error
  at_us: 3440000
  message: "bad save at 3.44 s: the restore of slot roam found nothing, although the save requested at 1.08 s was done: slot 'roam' has no save; slot-roam.save is damaged (injected fault: power_cut)"
story:
  - 0.000 s   phase boot
  - 0.080 s   phase ready
  - 1.080 s > save roam
  - "1.080 s   roam: requested (kind save, back 0)"
  - 2.080 s > save roam
  - "2.080 s   roam: requested (kind save, back 0)"
  - "2.080 s > fault: power_cut"
  - 2.080 s   power cut
  - 2.120 s   phase boot
  - 2.200 s   phase ready
  - 3.200 s > restore roam
  - "3.200 s   roam: requested (kind restore, back 0)"
  - 3.440 s ! bad_save (roam)
seed: 40
inputs:
  - path: ../../../bench/scoreboard/twins/study.lua
    hash: xxh64-6bcf252ad31f55f3
  - path: ../../../bench/scoreboard/twins/worlds/study.yaml
    hash: xxh64-fda433898dfdc648
  - path: ../../../bench/scoreboard/twins/worlds/base.yaml
    hash: xxh64-a0775a1641932d08
  - path: ../../../bench/scoreboard/twins/worlds/machine.yaml
    hash: xxh64-d1bde2cd48d1f2a8
choices:
  fault.disk_full:
    - step: strikes=0
  fault.power_cut:
    - step: strikes=0
      times: 9
    - step: strikes=1
    - step: strikes=0
      times: 6
  files:
    - step: unflushed_write=1
  roam:
    - draws: 0*10, save=1, restart=0
  roam.game:
    - step: go on=1, when=0
    - step: go on=1, when=0, restore=0
    - step: go on=1, when=0, restore=1
    - step: go on=0
  roam.p1:
    - step: go on=0
