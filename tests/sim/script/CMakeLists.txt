levelsim_test(script levelsim_script levelsim_check PkgConfig::lua)
target_include_directories(test_script PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_script PRIVATE LEVELSIM_ROOT="${PROJECT_SOURCE_DIR}")
