# Eight worlds in a ring, with a hallway between each two. All sit at the origin, each in a space of its own,
# so where a player is follows from the portals that it took.
#
#   atrium - library - orchard - cistern - foundry - spire - belfry - cloister - atrium
format: 1
start: atrium
engine: unity

# The preset gives the disk and the memory. The frame and the costs are restated, so a hitch is an error.
platform:
  preset: xbox_one
  frame: {rate: 30, base: 18ms}
  costs: {object: 20us, script: 40us, collider: 50us, body: 100us, destroy: 10us, load: 1us, disable: 500ns,
          reset: 100ns, sweep: 500ns}

streaming:
  # One step from a world is a hallway, and two is the next world: loaded, but not yet enabled.
  neighbours: {load: 2, activate: 1}
  activation: {budget: 5ms}
  collider_group: 100
saves: {keep: 3}
players: {speed: 4, sprint: 6}

templates:
  world: &world
    bounds: {min: [0, 0, 0], max: [120, 120, 40]}
    size: 240MB
    memory: 340MB
    objects: 3000
    scripts: 200
    colliders: 2500
    bodies: 20
  # Its length is the time in which the next world is enabled: ten seconds at a sprint.
  hallway: &hallway {bounds: {min: [0, 0, 0], max: [60, 4, 4]}, size: 4MB, objects: 120, colliders: 40}
  east: &east [120, 60, 2]
  west: &west [0, 60, 2]
  mouth: &mouth [0, 2, 2]
  end: &end [60, 2, 2]

scenes:
  atrium: {<<: *world, space: atrium}
  library: {<<: *world, space: library, objects: 4500}
  orchard: {<<: *world, space: orchard}
  cistern: {<<: *world, space: cistern, size: 180MB, memory: 260MB}
  foundry: {<<: *world, space: foundry, colliders: 3000}
  spire: {<<: *world, space: spire}
  belfry: {<<: *world, space: belfry}
  cloister: {<<: *world, space: cloister}
  to_library: {<<: *hallway, space: to_library}
  to_orchard: {<<: *hallway, space: to_orchard}
  to_cistern: {<<: *hallway, space: to_cistern}
  to_foundry: {<<: *hallway, space: to_foundry}
  to_spire: {<<: *hallway, space: to_spire}
  to_belfry: {<<: *hallway, space: to_belfry}
  to_cloister: {<<: *hallway, space: to_cloister}
  to_atrium: {<<: *hallway, space: to_atrium}

portals:
  atrium_out: {from: {scene: atrium, at: *east}, to: {scene: to_library, at: *mouth}}
  library_in: {from: {scene: to_library, at: *end}, to: {scene: library, at: *west}}
  library_out: {from: {scene: library, at: *east}, to: {scene: to_orchard, at: *mouth}}
  orchard_in: {from: {scene: to_orchard, at: *end}, to: {scene: orchard, at: *west}}
  orchard_out: {from: {scene: orchard, at: *east}, to: {scene: to_cistern, at: *mouth}}
  cistern_in: {from: {scene: to_cistern, at: *end}, to: {scene: cistern, at: *west}}
  cistern_out: {from: {scene: cistern, at: *east}, to: {scene: to_foundry, at: *mouth}}
  foundry_in: {from: {scene: to_foundry, at: *end}, to: {scene: foundry, at: *west}}
  foundry_out: {from: {scene: foundry, at: *east}, to: {scene: to_spire, at: *mouth}}
  spire_in: {from: {scene: to_spire, at: *end}, to: {scene: spire, at: *west}}
  spire_out: {from: {scene: spire, at: *east}, to: {scene: to_belfry, at: *mouth}}
  belfry_in: {from: {scene: to_belfry, at: *end}, to: {scene: belfry, at: *west}}
  belfry_out: {from: {scene: belfry, at: *east}, to: {scene: to_cloister, at: *mouth}}
  cloister_in: {from: {scene: to_cloister, at: *end}, to: {scene: cloister, at: *west}}
  cloister_out: {from: {scene: cloister, at: *east}, to: {scene: to_atrium, at: *mouth}}
  atrium_in: {from: {scene: to_atrium, at: *end}, to: {scene: atrium, at: *west}}
