levelsim_module(script PUBLIC levelsim_play levelsim_input PRIVATE fmt::fmt PkgConfig::lua)
