return require("games.campaign")("keeps_listeners")
