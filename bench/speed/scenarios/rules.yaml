# The workload without its scenes. A scene of 20 MB is read in 210 ms, and its 2,000 objects take ten frames.
format: 1
start: s0_0
platform:
  frame: {rate: 60, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us}
streaming: {activation: {per_frame: 200}, teardown: all_at_once, unload: {after: 2s}}
players: {speed: 8}
