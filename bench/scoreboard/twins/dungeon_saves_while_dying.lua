return require("games.dungeon")({ saves_while_dying = true })
