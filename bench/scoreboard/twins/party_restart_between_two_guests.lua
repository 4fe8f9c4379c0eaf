return require("games.party")({ restart_between_two_guests = true })
