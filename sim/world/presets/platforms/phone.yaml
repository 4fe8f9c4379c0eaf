# A mid-range phone with UFS 2.1 storage.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 30, base: 16ms, vsync: true}
memory: 1.5GB
disk:
  latency: 200us
  jitter: 300us
  bandwidth: 860MB/s
  queue_depth: 8
  tail_chance: 0.6%
  tail: 20ms
  decompression: 400MB/s
  compression: 2
costs:
  object: 15us
  script: 30us
  collider: 45us
  body: 90us
  destroy: 9us
  load: 1.5us
  disable: 1.5us
  reset: 1.5us
  sweep: 2.1us
  volume_test: 300ns
