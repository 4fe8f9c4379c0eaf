levelsim_module(model PUBLIC levelsim_base)
