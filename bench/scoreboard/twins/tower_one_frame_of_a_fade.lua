return require("games.tower")({ one_frame_of_a_fade = true })
