# One long hall with a volume of each shape and usage along it, 100 m apart.
format: 1
start: hall
platform: ../../machine.yaml
streaming:
  activation: {per_frame: 400}
  unload: {after: 1s}
players: {speed: 10}
templates:
  exhibit: &exhibit {size: 200kB, objects: 50}
scenes:
  hall: {bounds: {min: [0, 0, 0], max: [700, 40, 10]}, persistent: true}
  statue: *exhibit
  fountain: *exhibit
  roof: *exhibit
  vault: *exhibit
  mural: {<<: *exhibit, unload: {min_interval: 5s}}
volumes:
  by_statue: {scenes: [statue], in: hall, box: {min: [85, 15], max: [115, 25], rotation: 45}}
  by_fountain: {scenes: [fountain], usage: load_hidden, sphere: {centre: [200, 20, 5], radius: 30}}
  at_fountain: {scenes: [fountain], sphere: {centre: [200, 20, 5], radius: 10}}
  under_roof: {scenes: [roof], usage: load, convex: {points: [[270, 0, 0], [330, 0, 0], [300, 60, 0], [300, 20, 30]]}}
  at_roof: {scenes: [roof], usage: block_and_show, box: {min: [298, 18], max: [302, 22]}}
  past_door: {scenes: [vault], usage: block, enabled: false, polygon: {points: [[380, 0], [420, 0], [400, 40]]}}
  by_mural: {scenes: [mural], box: {min: [490, 0], max: [510, 40]}}
  everything: {scenes: [statue, vault], preview_only: true, box: {min: [0, 0], max: [700, 40]}}
