# A program of its own, because it replaces operator new.
levelsim_test(steady_frame levelsim::core)
target_include_directories(test_steady_frame PRIVATE ${PROJECT_SOURCE_DIR}/bench/speed)
