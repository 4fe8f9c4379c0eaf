# A desktop PC with a SATA SSD.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 60, base: 8ms, vsync: false}
memory: 8GB
disk:
  latency: 77us
  jitter: 100us
  bandwidth: 560MB/s
  queue_depth: 8
  tail_chance: 0.6%
  tail: 10ms
  decompression: 940MB/s
  compression: 2
costs:
  object: 5us
  script: 10us
  collider: 15us
  body: 30us
  destroy: 3us
  load: 500ns
  disable: 500ns
  reset: 500ns
  sweep: 700ns
  volume_test: 100ns
