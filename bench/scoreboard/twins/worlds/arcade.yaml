# Two levels, and a film that belongs to neither.
format: 1
extends: base.yaml
start: lobby
engine: {cancels_loads: false}
flow: {timeout: 5s}
scenes:
  lobby_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 10MB, objects: 100}
  arena_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 10MB, objects: 100}
  film: {size: 150MB}
levels:
  lobby: {scene: lobby_main, next: [arena]}
  arena: {scene: arena_main, next: [lobby]}
