format: 1
start: hall
platform: {frame: {rate: 50, base: 10ms, spread: 2ms}, disk: {latency: 10ms, bandwidth: 100MB/s}, costs: {object: 10us}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB}
  cave: {size: 1MB, objects: 820}
