return require("games.city")({ return_to_one_block = true })
