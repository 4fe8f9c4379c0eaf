# Xbox One with its hard disk.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 30, base: 20ms, vsync: true}
memory: 3GB
disk:
  latency: 10ms
  jitter: 15ms
  bandwidth: 55MB/s
  queue_depth: 1
  tail_chance: 0.2%
  tail: 200ms
  decompression: 342MB/s
  compression: 2
costs:
  object: 20us
  script: 40us
  collider: 60us
  body: 120us
  destroy: 12us
  load: 2us
  disable: 2us
  reset: 2us
  sweep: 2.8us
  volume_test: 400ns
