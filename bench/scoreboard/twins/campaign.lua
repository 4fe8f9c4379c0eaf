return require("games.campaign")("sound")
