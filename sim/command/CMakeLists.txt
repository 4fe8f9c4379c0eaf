levelsim_module(command PUBLIC levelsim_search levelsim_input PRIVATE levelsim_bound levelsim_report levelsim_script fmt::fmt
                                                                      PkgConfig::xxhash)
