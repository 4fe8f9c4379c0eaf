# Eight scenes along a road. The example drivers load those within the radius of a player.
format: 1
start: farm
platform: ../machine.yaml
streaming:
  activation: {budget: 4ms}
  radius: {load: 60, activate: 60}
players: {speed: 10}
scenes:
  farm: {bounds: {min: [0, 0], max: [200, 50]}, size: 30MB, objects: 300}
  mill: {bounds: {min: [200, 0], max: [400, 50]}, size: 45MB, objects: 400}
  ford: {bounds: {min: [400, 0], max: [600, 50]}, size: 60MB, objects: 500}
  wood: {bounds: {min: [600, 0], max: [800, 50]}, size: 30MB, objects: 600}
  cave: {bounds: {min: [800, 0], max: [1000, 50]}, size: 45MB, objects: 300}
  pass: {bounds: {min: [1000, 0], max: [1200, 50]}, size: 60MB, objects: 400}
  fort: {bounds: {min: [1200, 0], max: [1400, 50]}, size: 30MB, objects: 500}
  port: {bounds: {min: [1400, 0], max: [1600, 50]}, size: 45MB, objects: 600}
