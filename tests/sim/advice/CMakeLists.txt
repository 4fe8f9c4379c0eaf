levelsim_test(advice levelsim_advice levelsim_script fmt::fmt)
levelsim_test_knows_root(test_advice)
target_include_directories(test_advice PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
