# The example of a studio's own test, as it is shipped.
set(example ${PROJECT_SOURCE_DIR}/scenarios/drivers)
add_executable(test_library ${example}/cpp/streamer_test.cpp ${example}/cpp/driver.cpp)
levelsim_configure(test_library)
target_compile_definitions(test_library PRIVATE STREAMER_FIXED)
target_compile_options(test_library PRIVATE -O0)
target_link_libraries(test_library PRIVATE levelsim::sim GTest::gtest_main)
gtest_discover_tests(test_library TEST_PREFIX library. DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${example})
