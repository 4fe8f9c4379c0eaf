levelsim_test(result levelsim_result)
