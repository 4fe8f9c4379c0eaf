levelsim_test(scenarios levelsim_script levelsim_check)
target_compile_definitions(test_scenarios PRIVATE SCENARIOS="${PROJECT_SOURCE_DIR}/scenarios")
