# A handheld that reads from a memory card. Every figure is stated, so a hitch is an error.
format: 1
frame: {rate: 30, base: 22ms}
disk: {latency: 1ms, bandwidth: 40MB/s, jitter: 1ms}
memory: 1GB
costs: {object: 30us, script: 50us, collider: 70us, body: 150us, destroy: 15us, reset: 800ns}
