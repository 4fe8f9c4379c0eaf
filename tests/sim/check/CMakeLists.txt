levelsim_test(check levelsim_check)
target_include_directories(test_check PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
