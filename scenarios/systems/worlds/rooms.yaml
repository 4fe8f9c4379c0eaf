# Two rooms and no triggers: the base of the other open worlds here.
format: 1
start: hall
platform: ../../machine.yaml
streaming:
  activation: {per_frame: 400}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 50MB, objects: 2000}
