return require("games.arcade")({ death_outlives_restart = true })
