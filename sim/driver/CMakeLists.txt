levelsim_module(driver PUBLIC levelsim_play PRIVATE levelsim_script fmt::fmt PkgConfig::lua ${CMAKE_DL_LIBS})
