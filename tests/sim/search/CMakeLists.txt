levelsim_test(search levelsim_search)
target_include_directories(test_search PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
