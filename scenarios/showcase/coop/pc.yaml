# A gaming PC. Every figure is stated, so a hitch is an error.
format: 1
frame: {rate: 60, base: 9ms}
disk: {latency: 200us, bandwidth: 1500MB/s}
memory: 8GB
costs: {object: 8us, script: 15us, collider: 20us, body: 40us, destroy: 4us, reset: 200ns}
