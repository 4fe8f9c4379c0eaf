levelsim_test(model levelsim_model)
target_compile_definitions(test_model PRIVATE LEVELSIM_DOCS="${PROJECT_SOURCE_DIR}/docs")
