levelsim_module(model PUBLIC levelsim::core levelsim_base PRIVATE fmt::fmt)
