# A castle for two players on one screen, streamed by volumes from a hard disk. Units are metres.
#
#                           tower
#                             |
#   gatehouse - courtyard - hall - treasury, behind a locked door
#
# A volume must start (top speed x time to load) before its scene. The disk may be serving both players,
# so each starts about 40 m out: over five seconds at a sprint.
format: 1
start: gatehouse
engine: unreal5

# The preset gives the memory and the disk's jitter. The rest is restated, so a hitch is an error.
platform:
  preset: ps4
  frame: {rate: 30, base: 20ms}
  disk: {latency: 10ms, bandwidth: 75MB/s}
  costs: {object: 20us, script: 40us, collider: 60us, body: 120us, destroy: 12us, load: 1us, sweep: 500ns,
          reset: 200ns, volume_test: 400ns}

streaming:
  unload: {after: 6s}   # longer than a fight on a threshold takes to swing back
players: {speed: 4, sprint: 7, viewpoint: [0, -3, 2]}   # volumes see the camera, not the body

templates:
  room: &room {size: 90MB, memory: 220MB, objects: 1500, scripts: 100, colliders: 300, bodies: 15}

scenes:
  # The persistent level: the sky, the outer walls and the volumes themselves.
  castle: {size: 40MB, objects: 400, persistent: true}
  gatehouse: {<<: *room, bounds: {min: [0, 0, 0], max: [80, 40, 12]}, size: 60MB, memory: 150MB}
  courtyard: {<<: *room, bounds: {min: [80, 0, 0], max: [180, 40, 12]}, size: 140MB, memory: 340MB, objects: 2600}
  hall: {<<: *room, bounds: {min: [180, 0, 0], max: [280, 40, 12]}}
  tower: {<<: *room, bounds: {min: [240, 40, 0], max: [280, 80, 60]}}
  treasury: {<<: *room, bounds: {min: [280, 0, 0], max: [320, 36, 12]}}

volumes:
  near_gatehouse:
    scenes: [gatehouse]
    in: castle
    box: {min: [-5, -5, -5], max: [120, 45, 20]}
  near_courtyard:
    scenes: [courtyard]
    in: castle
    sphere: {centre: [130, 20, 6], radius: 95}
  near_hall:   # an L, which takes in the tower
    scenes: [hall]
    in: castle
    polygon: {points: [[140, -5], [325, -5], [325, 85], [235, 85], [235, 45], [140, 45]], bottom: -5, top: 65}
  near_tower:   # low over the hall, and as high as the tower
    scenes: [tower]
    in: castle
    convex:
      points: [[200, -5, -5], [325, -5, -5], [325, 85, -5], [200, 85, -5],
               [200, -5, 20], [325, -5, 20], [325, 85, 65], [235, 85, 65], [235, 30, 65], [325, 30, 65]]
  # The story disables this while the door is locked, so that walking past reads nothing. It is enabled here
  # so that fuzzing the world alone visits the treasury too.
  near_treasury:
    scenes: [treasury]
    in: castle
    box: {min: [240, -40, -5], max: [360, 80, 65], rotation: 45}
