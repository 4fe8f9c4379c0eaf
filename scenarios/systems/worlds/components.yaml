# The wait list, declared with no Lua. Try: levelsim fuzz components.yaml --faults silent=0.1 --set flow.timeout=none
format: 1
extends: levels.yaml
participants:
  fade: {phases: {transition.pre: 2s, restart.pre: [200ms, 800ms]}, tags: [screen]}
  hud: {phases: {restart.post: 0s}, tags: [screen]}
  crane: {phases: {restart.main: 3s}, scene: dock_puzzle, clock: game}
