return require("games.campaign")("fades_before_refusing")
