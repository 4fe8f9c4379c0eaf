levelsim_module(play PUBLIC levelsim_machine)
