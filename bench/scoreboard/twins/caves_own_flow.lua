local scenario = require("caves")
scenario.driver = "drivers/sound.lua"
return scenario
