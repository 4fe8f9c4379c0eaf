return require("games.campaign")("gathers_on_join")
