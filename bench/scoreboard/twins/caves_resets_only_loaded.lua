local scenario = require("caves")
scenario.driver = "drivers/resets_only_loaded.lua"
return scenario
