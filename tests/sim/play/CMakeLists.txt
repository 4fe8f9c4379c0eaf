levelsim_test(play levelsim_play levelsim_check levelsim_input fmt::fmt)
