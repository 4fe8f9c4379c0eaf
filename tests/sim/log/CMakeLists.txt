levelsim_test(log levelsim_log levelsim_script)
# In a file, because a definition of its own would keep this target from sharing the precompiled header.
file(GENERATE OUTPUT scenario_folder.h CONTENT "#define LEVELSIM_SCENARIOS \"${PROJECT_SOURCE_DIR}/scenarios\"\n")
target_include_directories(test_log PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
