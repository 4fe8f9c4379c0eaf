# The one source of the demo's world: the game loads it baked, and `levelsim check` reads it as it is.
format: 1
start: valley
engine: godot3
platform: {frame: {rate: 10}}  # a budget that a busy CI machine keeps too
streaming:
  activation: {per_frame: 200}
  unload: {after: 1s}
flow: {timeout: none}  # as many games have it, so that a silent component locks the game
players: {speed: 20}
placement: {direction: +y, padding: 50}
levels:
  valley: {scene: meadow, next: [fort]}
  fort: {scene: yard, sublevels: [towers]}
scenes:
  meadow: {bounds: {min: [0, 0], max: [100, 20]}, objects: 600, scripts: 60, colliders: 60}
  wood: {space: valley, bounds: {min: [100, 0], max: [200, 20]}, objects: 1000, scripts: 100, colliders: 100, bodies: 10}
  cave: {space: valley, bounds: {min: [200, 0], max: [300, 20]}, objects: 800, scripts: 80, colliders: 80}
  yard: {bounds: {min: [0, 0], max: [100, 100]}, objects: 900, scripts: 90, colliders: 90, bodies: 20}
  towers: {objects: 500, scripts: 50}
volumes:
  wood_edge: {scenes: [wood], box: {min: [55, 0], max: [210, 20]}}
  cave_mouth: {scenes: [cave], box: {min: [155, 0], max: [300, 20]}}
