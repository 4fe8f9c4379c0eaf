# Prints a world of `count` mixed scenes, from 300 to 30,000 objects in even steps of their logarithm.
# The shares of meshes, scripts, static colliders and rigid bodies in each follow from `seed`.
function random() {
  seed = seed * 48271 % 2147483647
  return seed / 2147483647
}

BEGIN {
  print "format: 1\nstart: lobby\nplatform: {frame: {rate: 60}}"
  print "engine: {preset: godot3, load_budget: 100us}"
  print "streaming: {unload: {after: 0s}, teardown: all_at_once}\nguards: {bodies_last: false}"
  print "scenes:\n  lobby: {bounds: {min: [0, 0], max: [1, 1]}, objects: 1}"
  for (i = 0; i < 5; i++) random()
  for (i = 0; i < count; i++) {
    objects = 100 * int(3 * 100 ^ (i / (count - 1)) + 0.5)
    meshes = 2 * random(); scripts = random(); statics = random(); bodies = random() ^ 2
    # A collider takes two objects, and the roots of the pieces take a few.
    each = 0.95 * objects / (meshes + scripts + statics + bodies)
    printf "  scene%02d: {objects: %d, scripts: %d, colliders: %d, bodies: %d}\n", i, objects, each * scripts,
      int(each * statics / 2) + int(each * bodies / 2), each * bodies / 2
  }
}
