-- Half a minute of the general fuzzer, for a quick try of a driver. Without one it tests core.
return {
  world = "road.yaml",
  runs = 10,
  run = function(sim) sim:roam({ duration = "30s" }) end,
}
