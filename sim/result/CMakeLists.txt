levelsim_module(result PUBLIC levelsim_model)
