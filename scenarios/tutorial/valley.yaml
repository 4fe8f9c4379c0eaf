# An open world of three scenes in a row. A scene is wanted while any player is in its volume,
# and each volume starts 40 m before its scene: four seconds of walking.
format: 1
start: village
platform: ../machine.yaml
streaming:
  activation: {per_frame: 400}
  unload: {after: 2s}
players: {speed: 10}
scenes:
  village: {bounds: {min: [0, 0], max: [100, 50]}, size: 20MB, objects: 800}
  forest: {bounds: {min: [100, 0], max: [200, 50]}, size: 120MB, objects: 6000}
  mine: {bounds: {min: [200, 0], max: [300, 50]}, size: 40MB, objects: 900, colliders: 200}
volumes:
  near_village: {scenes: [village], box: {min: [0, 0], max: [140, 50]}}
  near_forest: {scenes: [forest], box: {min: [60, 0], max: [240, 50]}}
  near_mine: {scenes: [mine], box: {min: [160, 0], max: [300, 50]}}
