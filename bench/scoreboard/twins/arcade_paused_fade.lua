local scenario = require("games.arcade")({ fades_on_game_time = true })
scenario.faults = nil -- a silent participant under a pause would be another cause of the same lock
return scenario
