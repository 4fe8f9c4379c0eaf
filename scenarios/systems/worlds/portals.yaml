# Three worlds at one origin, joined by hallways. Two steps reach the next world, one step its hallway.
format: 1
start: red
platform: ../../machine.yaml
streaming:
  activation: {per_frame: 400}
  neighbours: {load: 2, activate: 1}
players: {speed: 10}
templates:
  world: &world {bounds: {min: [0, 0], max: [100, 100]}, size: 80MB, objects: 4000}
  hallway: &hallway {bounds: {min: [0, 0], max: [30, 4]}, size: 1MB, objects: 50}
scenes:
  red: {<<: *world, space: red}
  green: {<<: *world, space: green}
  blue: {<<: *world, space: blue}
  red_green: {<<: *hallway, space: red_green}
  green_blue: {<<: *hallway, space: green_blue}
portals:
  red_out: {from: {scene: red, at: [100, 50]}, to: {scene: red_green, at: [0, 2]}}
  green_in: {from: {scene: red_green, at: [30, 2]}, to: {scene: green, at: [0, 50]}}
  green_out: {from: {scene: green, at: [100, 50]}, to: {scene: green_blue, at: [0, 2]}}
  blue_in: {from: {scene: green_blue, at: [30, 2]}, to: {scene: blue, at: [0, 50]}}
