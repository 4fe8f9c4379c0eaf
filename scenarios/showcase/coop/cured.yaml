# Four friends online, on mixed hardware: a camp, and a raid through a ravine to a keep. Units are metres.
#
# The host's machine is below. The others are in _story.lua, and the slowest sets the margins: its card reads a
# 60 MB scene in 1.5 s, so each volume starts 40 m early, which is over five seconds at a sprint.
format: 1
start: camp
platform: pc.yaml
network: {latency: 45ms, jitter: 25ms, loss: 2%, timeout: 5s}

streaming:
  activation: {per_frame: 100}
  unload: {after: 5s}
  neighbours: {load: 0, activate: 0}
flow: {timeout: 60s}
players: {speed: 5, sprint: 7}

scenes:
  camp_main: {bounds: {min: [0, 0], max: [80, 80]}, size: 60MB, objects: 1200, scripts: 60, colliders: 200}
  raid_main: {bounds: {min: [0, 0], max: [300, 40]}, size: 220MB, objects: 2400, scripts: 80, colliders: 500}
  raid_sky: {size: 30MB, objects: 100}
  ravine: {space: raid, bounds: {min: [100, 0], max: [200, 40]}, size: 60MB, objects: 1500, colliders: 300}
  keep: {space: raid, bounds: {min: [200, 0], max: [300, 40]}, size: 60MB, objects: 1800, scripts: 150, bodies: 20}
volumes:
  near_ravine: {scenes: [ravine], box: {min: [60, -5], max: [240, 45]}}
  near_keep: {scenes: [keep], box: {min: [160, -5], max: [305, 45]}}
levels:
  camp: {scene: camp_main, next: [raid]}
  raid: {scene: raid_main, sublevels: [raid_sky], next: [camp], gameplay_bounds: {min: [0, 0], max: [40, 40]}}
objects:
  wagon: {scene: camp_main}
