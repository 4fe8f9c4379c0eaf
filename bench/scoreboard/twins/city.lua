return require("games.city")({})
