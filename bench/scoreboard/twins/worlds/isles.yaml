# An open world whose far isle takes seconds to read, and far longer on a handheld.
format: 1
extends: base.yaml
start: near
streaming: {neighbours: {load: 0, activate: 0}}
scenes:
  near: {bounds: {min: [0, 0], max: [300, 20]}, size: 5MB, objects: 100, persistent: true}
  far: {bounds: {min: [300, 0], max: [340, 20]}, size: 120MB, objects: 400}
volumes:
  strait: {scenes: [far], box: {min: [155, 0], max: [340, 20]}}
