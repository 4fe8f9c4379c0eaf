format: 1
start: room
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us}
flow: {timeout: none}
scenes:
  room: {bounds: {min: [0, 0], max: [20, 20]}, size: 1MB, objects: 50}
