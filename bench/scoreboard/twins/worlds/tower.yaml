# Three floors, and nothing that gives up on a component.
format: 1
extends: base.yaml
start: ground
flow: {timeout: none}
scenes:
  ground_main: {bounds: {min: [0, 0], max: [60, 60]}, size: 20MB, objects: 600}
  office_main: {bounds: {min: [0, 0], max: [60, 60]}, size: 20MB, objects: 600}
  office_props: {size: 10MB, objects: 400}
  roof_main: {bounds: {min: [0, 0], max: [60, 60]}, size: 20MB, objects: 600}
levels:
  ground: {scene: ground_main, next: [office, roof]}
  office: {scene: office_main, sublevels: [office_props], next: [ground, roof]}
  roof: {scene: roof_main, next: [ground, office]}
