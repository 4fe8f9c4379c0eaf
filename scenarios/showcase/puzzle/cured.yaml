# A puzzle game: a front end and five levels. Only the level being played is in memory, and during a
# transition the next one beside it.
format: 1
start: front_end

# The preset gives the disk and the memory. The frame and the costs are restated, so a hitch is an error.
platform:
  preset: switch
  frame: {rate: 30, base: 20ms}
  costs: {object: 30us, script: 60us, collider: 90us, body: 180us, destroy: 18us,
          load: 1us, reset: 800ns, sweep: 500ns}

streaming:
  activation: {budget: 2ms}   # of the 13 ms to spare, since a sweep or a reset can share the frame
flow:
  timeout: 20s        # longer than any level takes to load; a component that never reports is skipped
  post_pause: 500ms   # a moment to take the new level in
placement: {direction: +y, padding: 40}   # every level is authored at the origin
players: {speed: 4}

assets:
  calm_music: {size: 12MB}
  storm_music: {size: 16MB}

templates:
  main: &main {bounds: {min: [0, 0, -5], max: [60, 60, 25]}, size: 8MB, objects: 300, scripts: 40, colliders: 60}
  puzzle: &puzzle {size: 30MB, memory: 50MB, objects: 900, scripts: 200, colliders: 150, bodies: 12}
  art: &art {size: 160MB, memory: 300MB, objects: 2400}
  light: &light {size: 40MB, memory: 70MB, objects: 80}
  level: &level {gameplay_bounds: {min: [20, 20, -5], max: [40, 40, 5]}}   # for the camera and the arrival

scenes:
  menu: {bounds: {min: [0, 0, 0], max: [20, 20, 10]}, size: 15MB, objects: 200, scripts: 30}
  garden_main: *main
  garden_puzzle: *puzzle
  garden_art: *art
  garden_light: *light
  mill_main: *main
  mill_puzzle: {<<: *puzzle, bodies: 30}
  mill_art: *art
  mill_light: *light
  harbour_main: {<<: *main, bounds: {min: [-30, -20, -5], max: [90, 70, 25]}}
  harbour_puzzle: *puzzle
  harbour_art: {<<: *art, size: 220MB, memory: 400MB, objects: 3200}
  harbour_light: *light
  clock_main: *main
  clock_puzzle: {<<: *puzzle, scripts: 450}
  clock_art: *art
  clock_light: *light
  summit_main: *main
  summit_puzzle: *puzzle
  summit_art: *art
  summit_light: *light

# What a level announces is how the game's systems learn of it: its HUD, what wins it, its sound and music.
levels:
  front_end: {scene: menu, next: [garden], announces: {hud: menu}}
  garden:
    <<: *level
    scene: garden_main
    sublevels: [garden_puzzle, garden_art, garden_light]
    announces: {hud: puzzle, win: [gate], ambient: birds, assets: [calm_music]}
    next: [mill, front_end]
  mill:
    <<: *level
    scene: mill_main
    sublevels: [mill_puzzle, mill_art, mill_light]
    announces: {hud: puzzle, win: [sluice, wheel], ambient: stream, assets: [calm_music]}
    next: [harbour, front_end]
  harbour:
    <<: *level
    scene: harbour_main
    sublevels: [harbour_puzzle, harbour_art, harbour_light]
    together: true   # the largest level reads its sublevels side by side
    announces: {hud: puzzle, win: [crane, ferry], ambient: gulls, assets: [calm_music]}
    next: [clock, front_end]
  clock:
    <<: *level
    scene: clock_main
    sublevels: [clock_puzzle, clock_art, clock_light]
    announces: {hud: timed, win: [weight, hands, bell], assets: [storm_music]}
    next: [summit, front_end]
  summit:
    <<: *level
    scene: summit_main
    sublevels: [summit_puzzle, summit_art, summit_light]
    announces: {hud: timed, win: [beacon], ambient: wind, assets: [storm_music]}
    next: [front_end]
