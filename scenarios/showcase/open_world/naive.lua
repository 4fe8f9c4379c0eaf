-- Every switcher freezes both players' screens, and bodies fall through ground that is not there yet.
return {
  world = "naive.yaml",
  runs = 20,
  expect = { "hitch", "no_ground" },
  run = require "_story",
}
