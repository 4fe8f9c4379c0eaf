levelsim_test(base levelsim_base)
