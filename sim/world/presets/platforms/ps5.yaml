# PlayStation 5, which decompresses in hardware.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 60, base: 8ms, vsync: true}
memory: 8GB
disk:
  latency: 100us
  jitter: 50us
  bandwidth: 5.5GB/s
  queue_depth: 32
  tail_chance: 0.6%
  tail: 5ms
  decompression: none
  compression: 1.5
costs:
  object: 6us
  script: 12us
  collider: 18us
  body: 36us
  destroy: 3.6us
  load: 600ns
  disable: 600ns
  reset: 600ns
  sweep: 840ns
  volume_test: 120ns
