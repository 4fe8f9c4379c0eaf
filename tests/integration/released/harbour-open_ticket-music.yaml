# A run saved by levelsim. `levelsim replay` with this file repeats it.
format: 1
scenario: ../../../bench/scoreboard/twins/harbour.lua
set:
  - guards.named_tickets=off
faults:
  twice: 0.05
  destroyed: 0.05
  read_error: 0.05
finding:
  kind: open_ticket
  subject: music
  severity: error
  at_us: 1920000
  message: "open ticket at 1.92 s: restart.pre gave way to restart.main before music had reported; camera reported twice (injected fault: twice)"
story:
  - "0.000 s   music: participant joined"
  - 0.000 s   phase boot
  - 0.200 s   phase ready
  - 1.200 s > restart
  - 1.200 s   phase restart.notice
  - 1.240 s   phase restart.pre
  - "1.240 s > fault: twice strikes camera"
  - 1.240 s   music is awaited in restart.pre
  - 1.920 s   phase restart.main
  - 1.920 s ! open_ticket (music)
  - 1.960 s   phase restart.post
  - 2.000 s   phase restart.done
  - 2.040 s   phase ready
  - 3.240 s   music reports in restart.pre
seed: 15
inputs:
  - path: ../../../bench/scoreboard/twins/harbour.lua
    hash: xxh64-ec49c5b287c48145
  - path: ../../../bench/scoreboard/twins/worlds/harbour.yaml
    hash: xxh64-a2d113a15e4706ab
  - path: ../../../bench/scoreboard/twins/worlds/base.yaml
    hash: xxh64-a0775a1641932d08
  - path: ../../../bench/scoreboard/twins/worlds/machine.yaml
    hash: xxh64-d1bde2cd48d1f2a8
choices:
  fault.destroyed:
    - step: strikes=0
  fault.twice:
    - step: strikes=1
    - step: strikes=0, strength=0
  roam:
    - draws: 0*12, restart=1
  roam.game:
    - step: go on=1, when=0
    - step: go on=0
  roam.p1:
    - step: go on=0
