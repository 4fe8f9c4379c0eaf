# Reads the logs of several runs, and prints each scene's worst frame in microseconds from when it is needed
# until it is released. Each frame counts with the least that it cost in any run, since noise only adds.
function field(name) {
  match($0, "\"" name "\":\"?[^,\"]*")
  value = substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 3)
  sub(/"/, "", value)
  return value
}

FNR == 1 || /"event":"released"/ { scene = "" }
/"event":"needed"/ && field("kind") == "script" { scene = field("scene"); frame = 0 }
/"event":"frames"/ && scene != "" {
  key = scene " " frame++
  cost = field("cost_us") + 0
  if (!(key in least) || cost < least[key]) least[key] = cost
  scene_of[key] = scene
}

END {
  for (key in least) if (least[key] > worst[scene_of[key]]) worst[scene_of[key]] = least[key]
  for (scene in worst) print scene, worst[scene] | "sort"
}
