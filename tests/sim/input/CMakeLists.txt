levelsim_test(input levelsim_input)
