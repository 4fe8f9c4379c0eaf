# A desktop PC with a PCIe 3 NVMe drive and a 120 Hz display.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 120, base: 4ms, vsync: false}
memory: 16GB
disk:
  latency: 53us
  jitter: 50us
  bandwidth: 3500MB/s
  queue_depth: 32
  tail_chance: 0.6%
  tail: 5ms
  decompression: 3100MB/s
  compression: 1.7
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
