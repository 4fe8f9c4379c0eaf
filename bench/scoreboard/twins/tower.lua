return require("games.tower")({})
