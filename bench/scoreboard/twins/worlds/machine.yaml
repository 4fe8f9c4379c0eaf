# Every figure is stated, so a hitch is an error.
format: 1
frame: {rate: 25, base: 30ms}
disk: {latency: 10ms, bandwidth: 100MB/s}
costs: {object: 10us, collider: 10us, body: 20us, destroy: 2us, sweep: 4us}
