# The gates are wider than a walker's step and thinner than a sprinter's.
format: 1
extends: base.yaml
start: hall
players: {sprint: 20}
scenes:
  hall: {bounds: {min: [0, 0], max: [80, 20]}, size: 1MB, objects: 100, persistent: true}
  cave: {bounds: {min: [80, 0], max: [120, 20]}, size: 20MB, objects: 400}
switchers:
  to_cave:
    scene: cave
    gate1: {box: {min: [50, 0], max: [50.6, 20]}}
    gate2: {box: {min: [55, 0], max: [55.6, 20]}}
