levelsim_test(command levelsim_command)
target_include_directories(test_command PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
