levelsim_module(model PUBLIC levelsim::core PRIVATE fmt::fmt)
