levelsim_module(result PUBLIC levelsim_model PRIVATE fmt::fmt)
