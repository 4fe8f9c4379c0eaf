-- A request that gives way to a later one is told so.
return require("level_flow")(true)
