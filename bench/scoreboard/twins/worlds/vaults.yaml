# Memory holds one vault at a time, and assets go with their last user, so nothing is ever swept.
format: 1
extends: base.yaml
start: hall
platform: {preset: machine.yaml, memory: 100MB}
engine: {garbage: nothing}
streaming:
  unload: {after: 3s}
  sweep: never
assets:
  gold: {size: 50MB}
  silver: {size: 50MB}
scenes:
  west: {bounds: {min: [0, 0], max: [30, 20]}, size: 10MB, objects: 800, assets: [gold]}
  hall: {bounds: {min: [30, 0], max: [90, 20]}, size: 1MB, objects: 3000, persistent: true}
  east: {bounds: {min: [90, 0], max: [120, 20]}, size: 10MB, objects: 800, assets: [silver]}
volumes:
  near_west: {scenes: [west], box: {min: [0, 0], max: [50, 20]}}
  near_east: {scenes: [east], box: {min: [70, 0], max: [120, 20]}}
