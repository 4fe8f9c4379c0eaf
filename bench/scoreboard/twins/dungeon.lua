return require("games.dungeon")({})
