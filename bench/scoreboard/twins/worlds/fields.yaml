# Light fields that stream by distance, and a heavy skyline that is seen from the middle one.
format: 1
extends: base.yaml
start: west
streaming: {radius: 10}
templates:
  field: &field {size: 30MB, objects: 400}
scenes:
  west: {<<: *field, bounds: {min: [0, 0], max: [50, 20]}}
  middle: {<<: *field, bounds: {min: [50, 0], max: [100, 20]}}
  east: {<<: *field, bounds: {min: [100, 0], max: [150, 20]}}
  skyline: {size: 1MB, objects: 12000}
volumes:
  view: {scenes: [skyline], box: {min: [88, 0], max: [110, 20]}}
