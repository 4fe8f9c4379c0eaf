return require("games.campaign")("copies_coins_early")
