# A 2D open world for two players who may go their own ways, streamed by switchers. Units are tiles.
#
#   peaks - forest - village - marsh - ruins
format: 1
start: village
engine: unity

# The preset gives the disk and the memory. The frame and the costs are restated, so a hitch is an error.
platform:
  preset: steam_deck_microsd
  frame: {rate: 60, base: 8ms}
  costs: {object: 8us, script: 15us, collider: 20us, body: 40us, destroy: 4us, load: 300ns, disable: 200ns,
          reset: 50ns, sweep: 100ns}

streaming:
  activation: {budget: 3ms}   # teardown takes what this leaves
  collider_group: 100         # the ground comes in 2 ms a frame, and the bodies wake after it
  unload: {after: 6s}         # for a player who doubles back at the gates
  sweep: quiet                # Unity frees no asset unless it is asked to
players: {speed: 8, sprint: 14}

assets:
  woodland_tiles: {size: 30MB, memory: 120MB}
  stone_tiles: {size: 30MB, memory: 120MB}

templates:
  region: &region {size: 25MB, memory: 90MB, objects: 6000, scripts: 800, colliders: 1500, bodies: 60}
  woodland: &woodland {<<: *region, assets: [woodland_tiles]}
  stone: &stone {<<: *region, assets: [stone_tiles]}

scenes:
  village: {<<: *woodland, bounds: {min: [-150, 0], max: [150, 60]}, objects: 3000, persistent: true}
  forest: {<<: *woodland, bounds: {min: [-450, 0], max: [-150, 60]}, objects: 9000}
  peaks: {<<: *stone, bounds: {min: [-750, 0], max: [-450, 60]}}
  marsh: {<<: *woodland, bounds: {min: [150, 0], max: [450, 60]}}
  ruins: {<<: *stone, bounds: {min: [450, 0], max: [750, 60]}, objects: 7500, bodies: 90}

# Gate 1 stands 90 tiles before a region and gate 2 stands 80: over five seconds at a sprint.
switchers:
  to_peaks:
    scene: peaks
    gate1: {box: {min: [-362, 0], max: [-360, 60]}}
    gate2: {box: {min: [-372, 0], max: [-370, 60]}}
  to_ruins:
    scene: ruins
    gate1: {box: {min: [360, 0], max: [362, 60]}}
    gate2: {box: {min: [370, 0], max: [372, 60]}}
  # A switcher releases only what it took itself. So a region with two ways in has one switcher, and each gate
  # is an arch over the map with a leg on either side.
  to_forest:
    scene: forest
    gate1: {polygon: {points: [[-60, 0], [-62, 0], [-62, 80], [-540, 80], [-540, 0], [-542, 0], [-542, 82], [-60, 82]]}}
    gate2: {polygon: {points: [[-70, 0], [-72, 0], [-72, 70], [-530, 70], [-530, 0], [-532, 0], [-532, 72], [-70, 72]]}}
  to_marsh:
    scene: marsh
    gate1: {polygon: {points: [[60, 0], [62, 0], [62, 80], [540, 80], [540, 0], [542, 0], [542, 82], [60, 82]]}}
    gate2: {polygon: {points: [[70, 0], [72, 0], [72, 70], [530, 70], [530, 0], [532, 0], [532, 72], [70, 72]]}}
