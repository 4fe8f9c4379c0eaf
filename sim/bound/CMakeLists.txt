levelsim_module(bound PUBLIC levelsim_model PRIVATE fmt::fmt)
