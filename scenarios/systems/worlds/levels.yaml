format: 1
start: menu
platform: ../../machine.yaml
streaming:
  activation: {per_frame: 400}
flow: {timeout: 10s, post_pause: 500ms}
placement: {direction: +x, padding: 25}
assets:
  song: {size: 5MB}
scenes:
  menu_main: {bounds: {min: [0, 0, 0], max: [20, 20, 10]}, size: 1MB, objects: 50}
  dock_main: {bounds: {min: [-30, 0, -4], max: [70, 60, 26]}, size: 8MB, objects: 400}
  dock_puzzle: {size: 20MB, objects: 800}
  dock_art: {size: 30MB, objects: 1200}
  ship_main: {bounds: {min: [0, 0, 0], max: [40, 40, 20]}, size: 4MB, objects: 400}
  ship_puzzle: {size: 10MB, objects: 400}
  ship_art: {size: 10MB, objects: 400}
levels:
  menu: {scene: menu_main, next: [dock], announces: {hud: front_end}}
  dock:
    scene: dock_main
    sublevels: [dock_puzzle, dock_art]
    gameplay_bounds: {min: [0, 0, 0], max: [20, 20, 10]}
    announces: {hud: puzzle, win: [crane, crate], ambient: gulls, assets: [song]}
    next: [ship, menu]
  ship: {scene: ship_main, sublevels: [ship_puzzle, ship_art], together: true, announces: {hud: puzzle}, next: [dock]}
