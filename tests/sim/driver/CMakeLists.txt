levelsim_test(driver levelsim::sim levelsim_model)
target_include_directories(test_driver PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
file(GENERATE OUTPUT scenarios_folder.h CONTENT "#define LEVELSIM_SCENARIOS \"${PROJECT_SOURCE_DIR}/scenarios\"\n")
target_include_directories(test_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
