levelsim_module(runtime PUBLIC levelsim_model)
