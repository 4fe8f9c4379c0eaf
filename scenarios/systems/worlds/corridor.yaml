format: 1
extends: rooms.yaml
volumes:
  near_hall: {scenes: [hall], box: {min: [0, 0], max: [140, 20]}}
  near_cave: {scenes: [cave], box: {min: [60, 0], max: [200, 20]}}
objects:
  lamp: {scene: hall}
