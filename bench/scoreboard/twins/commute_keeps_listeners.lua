local scenario = require("commute")
scenario.driver = "drivers/keeps_listeners.lua"
return scenario
