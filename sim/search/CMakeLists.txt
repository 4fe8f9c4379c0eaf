levelsim_module(search PUBLIC levelsim_result levelsim_play PRIVATE levelsim_check fmt::fmt)
