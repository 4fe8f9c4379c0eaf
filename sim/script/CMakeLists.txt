levelsim_module(script PUBLIC levelsim_runtime levelsim_world PRIVATE PkgConfig::lua)
