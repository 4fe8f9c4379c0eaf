# yaml-language-server: $schema=.levelsim/world.schema.json
# Three scenes in a row. Replace them with your game's, or let `levelsim import` write them.
format: 1
start: village
platform: # or a preset, such as ps4 or switch
  frame: {rate: 60, base: 8ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  memory: 1GB
  costs: {object: 10us, destroy: 2us}
streaming:
  activation: {per_frame: 400} # all_at_once shows what a hitch looks like
  unload: {after: 5s}
players: {speed: 5} # world units a second
scenes:
  village: {bounds: {min: [0, 0], max: [100, 50]}, size: 20MB, objects: 800}
  forest: {bounds: {min: [100, 0], max: [200, 50]}, size: 80MB, objects: 4000}
  mine: {bounds: {min: [200, 0], max: [300, 50]}, size: 40MB, objects: 900}
volumes: # a scene is wanted while any player is in its volume
  near_village: {scenes: [village], box: {min: [0, 0], max: [140, 50]}}
  near_forest: {scenes: [forest], box: {min: [60, 0], max: [240, 50]}}
  near_mine: {scenes: [mine], box: {min: [160, 0], max: [300, 50]}}
