# The same game as one big level, and with no timeout.
format: 1
extends: cured.yaml

flow: {timeout: none}

# In one level the five puzzles cannot share the origin, so they stand in a row.
scenes:
  mill_main: {bounds: {min: [0, 60, -5], max: [60, 120, 25]}}
  harbour_main: {bounds: {min: [-30, 120, -5], max: [90, 210, 25]}}
  clock_main: {bounds: {min: [0, 210, -5], max: [60, 270, 25]}}
  summit_main: {bounds: {min: [0, 270, -5], max: [60, 330, 25]}}

levels:
  garden:
    sublevels: [garden_puzzle, garden_art, garden_light,
                mill_main, mill_puzzle, mill_art, mill_light,
                harbour_main, harbour_puzzle, harbour_art, harbour_light,
                clock_main, clock_puzzle, clock_art, clock_light,
                summit_main, summit_puzzle, summit_art, summit_light]
    announces: {assets: [calm_music, storm_music]}
    next: [front_end]
  mill: null
  harbour: null
  clock: null
  summit: null
