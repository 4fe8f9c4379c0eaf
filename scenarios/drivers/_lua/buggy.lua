-- levelsim fuzz scenarios/tutorial/puzzle.yaml --driver scenarios/drivers/_lua/buggy.lua
return require("level_flow")(false)
