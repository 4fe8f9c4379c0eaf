return require("games.party")({})
