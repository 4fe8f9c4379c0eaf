return require("games.campaign")("shares_target")
