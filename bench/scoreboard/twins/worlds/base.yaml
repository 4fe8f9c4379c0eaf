# What all the worlds here share.
format: 1
platform: machine.yaml
streaming:
  activation: {per_frame: 400}
  unload: {after: 500ms}
players: {speed: 10}
checks:
  settle_limit: 2min
  thrash: {loads: 1000}  # scenes unload quickly on purpose, so that a short roam sees it happen
