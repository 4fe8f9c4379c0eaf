levelsim_test(machine levelsim_machine)
target_include_directories(test_machine PRIVATE ${PROJECT_SOURCE_DIR}/core ${CMAKE_CURRENT_SOURCE_DIR})
