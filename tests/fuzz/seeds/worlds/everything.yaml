format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  memory: 500MB
  disk: {latency: 10ms, bandwidth: 100MB/s, queue_depth: 2, jitter: 1ms, tail_chance: 1%, tail: 50ms, compression: 2}
  costs: {object: 10us, script: 20us, collider: 30us, body: 50us, destroy: 2us, doubles_at: 9000}
streaming: {activation: {per_frame: 400}, unload: {after: 2s}, neighbours: {load: 2, activate: 1}, sweep: quiet}
flow: {timeout: 10s, on_timeout: skip, overlap: queue, post_pause: 500ms}
placement: {direction: +x, padding: 25}
players: {speed: 10, sprint: 20, viewpoint: [0, 0, 1]}
checks: {thrash: {loads: 3, within: 10s}}
network: {latency: 40ms, loss: 0.01, timeout: 10s}
saves: {keep: 2}
guards: {bodies_last: off}
templates:
  room: &room {size: 8MB, objects: 300, colliders: 20, bodies: 2}
assets:
  rock: {size: 5MB, memory: 9MB}
scenes:
  hall: {<<: *room, bounds: {min: [0, 0], max: [100, 20]}, persistent: true, neighbours: [yard]}
  cave: {<<: *room, bounds: {min: [100, 0], max: [200, 20]}, assets: [rock]}
  yard: {bounds: {min: [0, 20], max: [100, 40]}, unload: {min_interval: 1s}}
  shed: {bounds: {min: [-20, 0], max: [0, 20]}, blocking: true, sliced: false}
  洞窟: {bounds: {min: [0, 0, 0], max: [9, 9, 9]}, space: below}
  dock: {bounds: {min: [0, 0, 0], max: [40, 40, 20]}}
  art: *room
volumes:
  mouth: {scenes: [cave], box: {min: [60, 0], max: [210, 20], rotation: 5}, in: hall}
  ball: {scenes: cave, sphere: {centre: [90, 5, 0], radius: 9}, usage: load}
  hull: {scenes: cave, convex: {points: [[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]]}, enabled: false}
  ring: {scenes: cave, polygon: {points: [[70, 0], [90, 0], [80, 5], [80, 9]], bottom: -1, top: 5}}
switchers:
  lane: {scene: shed, gate1: {box: {min: [30, 0], max: [32, 20]}}, gate2: {sphere: {centre: [15, 10], radius: 10}}}
portals:
  arch: {from: {scene: yard, at: [50, 40]}, to: {scene: 洞窟, at: [1, 1, 1]}}
levels:
  port: {scene: dock, sublevels: [art], next: [port], announces: {hud: puzzle, assets: [rock]}}
objects:
  lamp: {scene: hall}
