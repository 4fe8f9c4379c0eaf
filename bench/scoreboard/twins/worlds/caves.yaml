# A volume at the cave's mouth loads both sides. Further in, only standing in a room keeps it.
format: 1
extends: base.yaml
start: hall
engine: {cancels_loads: false}
scenes:
  hall: {bounds: {min: [0, 0], max: [60, 20]}, size: 10MB, objects: 100}
  cave: {bounds: {min: [60, 0], max: [120, 20]}, size: 100MB, objects: 1200, colliders: 600, bodies: 20}
volumes:
  mouth: {scenes: [hall, cave], box: {min: [35, 0], max: [85, 20]}}
objects:
  lamp: {scene: hall}
