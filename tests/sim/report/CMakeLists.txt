levelsim_test(report levelsim_report)
