# Levels change only by their exits, each a volume that loads an empty marker scene. Players appear in
# the middle of the glade, which is where its exit is.
format: 1
extends: base.yaml
start: beach
flow: {overlap: refuse}
templates:
  ground: &ground {bounds: {min: [0, 0], max: [100, 20]}, size: 10MB, objects: 100}
scenes:
  beach_main: *ground
  glade_main: *ground
  town_main: *ground
  beach_exit: {space: beach, unload: 0s}
  glade_exit: {space: glade, unload: 0s}
volumes:
  leaving_beach: {scenes: [beach_exit], box: {min: [90, 0], max: [100, 20]}}
  leaving_glade: {scenes: [glade_exit], box: {min: [45, 0], max: [55, 20]}}
levels:
  beach: {scene: beach_main}
  glade: {scene: glade_main}
  town: {scene: town_main}
