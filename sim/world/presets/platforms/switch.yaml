# Nintendo Switch, reading from a microSD card.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 30, base: 20ms, vsync: true}
memory: 2GB
disk:
  latency: 670us
  jitter: 1ms
  bandwidth: 60MB/s
  queue_depth: 1
  tail_chance: 0.6%
  tail: 50ms
  decompression: 264MB/s
  compression: 2
costs:
  object: 30us
  script: 60us
  collider: 90us
  body: 180us
  destroy: 18us
  load: 3us
  disable: 3us
  reset: 3us
  sweep: 4.2us
  volume_test: 600ns
