# A puzzle game. Each level is a main scene and its sublevels, and is streamed in beside the last.
format: 1
start: garden
platform: ../machine.yaml
streaming:
  activation: {per_frame: 400}
flow: {timeout: 30s}
placement: {direction: +y, padding: 40}
scenes:
  garden_main: {bounds: {min: [0, 0, 0], max: [60, 60, 20]}, size: 4MB, objects: 300}
  garden_plants: {size: 30MB, objects: 2000}
  tower_main: {bounds: {min: [0, 0, -10], max: [40, 40, 80]}, size: 6MB, objects: 500, scripts: 60}
  tower_gears: {size: 50MB, objects: 3000}
  tower_lights: {size: 20MB, objects: 100}
levels:
  garden: {scene: garden_main, sublevels: [garden_plants], next: [tower]}
  tower: {scene: tower_main, sublevels: [tower_gears, tower_lights], next: [garden]}
