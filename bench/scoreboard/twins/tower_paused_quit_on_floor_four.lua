return require("games.tower")({ paused_quit_on_floor_four = true })
