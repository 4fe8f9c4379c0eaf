levelsim_module(result_file PUBLIC levelsim_result PRIVATE fmt::fmt)
