levelsim_module(driver PUBLIC levelsim_play PRIVATE levelsim_script fmt::fmt PkgConfig::lua ${CMAKE_DL_LIBS})
# compose/ puts parts of core beside a driver that does not replace them.
target_include_directories(levelsim_driver PRIVATE ${PROJECT_SOURCE_DIR}/core)
