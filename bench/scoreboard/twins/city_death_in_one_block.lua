return require("games.city")({ death_in_one_block = true })
