include(GoogleTest)
levelsim_add_subfolders()
