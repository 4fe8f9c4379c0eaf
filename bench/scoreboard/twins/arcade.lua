return require("games.arcade")({})
