# One loading queue, a level whose parts are shown together, and no timeout to hide a stuck wait.
format: 1
extends: base.yaml
start: dock
engine: unity
flow: {timeout: none}
scenes:
  dock_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 10MB, objects: 100}
  ship_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 10MB, objects: 100}
  ship_deck: {size: 10MB, objects: 100}
  ship_hold: {size: 10MB, objects: 100}
levels:
  dock: {scene: dock_main, next: [ship]}
  ship: {scene: ship_main, sublevels: [ship_deck, ship_hold], together: true, next: [dock]}
