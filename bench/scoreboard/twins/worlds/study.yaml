# Two rooms that stay in memory, so that a save has more than one record.
format: 1
extends: base.yaml
start: study
scenes:
  study: {bounds: {min: [0, 0], max: [50, 20]}, size: 1MB, objects: 100, persistent: true}
  porch: {bounds: {min: [50, 0], max: [100, 20]}, size: 1MB, objects: 100, persistent: true}
