levelsim_add_subfolders()
