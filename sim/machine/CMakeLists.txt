levelsim_module(machine PUBLIC levelsim_model)
