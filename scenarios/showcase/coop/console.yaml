# A console with a hard disk. Every figure is stated, so a hitch is an error.
format: 1
frame: {rate: 30, base: 20ms}
disk: {latency: 12ms, bandwidth: 80MB/s, jitter: 8ms}
memory: 3GB
costs: {object: 20us, script: 40us, collider: 60us, body: 120us, destroy: 12us, reset: 500ns}
