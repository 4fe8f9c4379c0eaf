# The gates are thinner than a sprinter's step.
format: 1
extends: rooms.yaml
players: {sprint: 40}
scenes:
  hall: {persistent: true}
switchers:
  to_cave:
    scene: cave
    gate1: {box: {min: [55.1, 0], max: [55.2, 20]}}
    gate2: {box: {min: [60.1, 0], max: [60.2, 20]}}
