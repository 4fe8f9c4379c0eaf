format: 1
start: "<b>hall</b>"
platform:
  frame: {rate: 50, base: 10ms}
flow: {timeout: none}
scenes:
  "<b>hall</b>": {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB}
