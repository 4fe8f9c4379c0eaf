# Rounds on two maps, with a vehicle that outlives them.
format: 1
extends: base.yaml
start: lobby
flow: {timeout: 20s}
scenes:
  lobby_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 20MB, objects: 400}
  arena_main: {bounds: {min: [0, 0], max: [100, 100]}, size: 60MB, objects: 1200}
  arena_art: {size: 20MB, objects: 400}
levels:
  lobby: {scene: lobby_main, next: [arena]}
  arena: {scene: arena_main, sublevels: [arena_art], next: [lobby]}
objects:
  buggy: {scene: lobby_main}
