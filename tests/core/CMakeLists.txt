levelsim_test(core levelsim::core)
target_include_directories(test_core PRIVATE ${PROJECT_SOURCE_DIR}/core ${CMAKE_CURRENT_SOURCE_DIR})
add_subdirectory(c)
