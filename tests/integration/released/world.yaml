format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 10MB/s}
  costs: {object: 10us}
streaming: {activation: all_at_once}
flow: {timeout: none}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100, persistent: true}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 100MB, objects: 5000}
volumes:
  near_cave: {scenes: [cave], box: {min: [90, -10], max: [210, 30]}}
