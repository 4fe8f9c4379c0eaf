levelsim_module(result PUBLIC levelsim_model levelsim_input PRIVATE fmt::fmt)
