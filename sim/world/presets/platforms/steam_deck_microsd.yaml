# Steam Deck, reading from a microSD card.
# docs/reference/platforms.md says what each figure rests on.
format: 1
frame: {rate: 60, base: 8ms, vsync: true}
memory: 6GB
disk:
  latency: 670us
  jitter: 1ms
  bandwidth: 90MB/s
  queue_depth: 1
  tail_chance: 0.6%
  tail: 50ms
  decompression: 600MB/s
  compression: 2
costs:
  object: 7.5us
  script: 15us
  collider: 22.5us
  body: 45us
  destroy: 4.5us
  load: 750ns
  disable: 750ns
  reset: 750ns
  sweep: 1.05us
  volume_test: 150ns
