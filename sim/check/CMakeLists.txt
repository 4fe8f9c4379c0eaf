levelsim_module(check PUBLIC levelsim_model)
