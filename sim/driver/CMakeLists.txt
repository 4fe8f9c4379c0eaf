levelsim_module(driver PUBLIC levelsim_runtime PRIVATE levelsim_script PkgConfig::lua ${CMAKE_DL_LIBS})
