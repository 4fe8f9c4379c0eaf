levelsim_module(search PUBLIC levelsim_result levelsim_play PRIVATE levelsim_check levelsim_driver fmt::fmt)
