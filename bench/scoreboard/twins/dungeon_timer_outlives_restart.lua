return require("games.dungeon")({ timer_outlives_restart = true })
