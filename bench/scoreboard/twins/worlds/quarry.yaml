# A HUD that now and then has nothing to put away, and so reports as soon as it is called.
format: 1
extends: base.yaml
start: pit
flow: {timeout: none}
scenes:
  pit_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 10MB, objects: 400}
  shed_main: {bounds: {min: [0, 0], max: [40, 40]}, size: 5MB, objects: 200}
levels:
  pit: {scene: pit_main, next: [shed]}
  shed: {scene: shed_main, next: [pit]}
participants:
  fade: {phases: {transition.pre: 300ms, restart.pre: 300ms}}
  hud: {phases: {transition.main: [0s, 1s], restart.post: [0s, 1s]}}
