format: 1
frame: {rate: 25, base: 30ms}
disk: {latency: 10ms, bandwidth: 10MB/s}
costs: {object: 10us, destroy: 2us}
