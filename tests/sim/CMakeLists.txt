# One test program for each module, from the folder of its name. These are what each links besides its module.
set(analysis levelsim_script levelsim_check)
set(app levelsim::sim nlohmann_json::nlohmann_json)
set(calibrate levelsim_script)
set(driver levelsim::sim levelsim_script PkgConfig::lua)
set(log levelsim_script)
set(report nlohmann_json::nlohmann_json)
set(runtime levelsim_check levelsim_world)
set(script levelsim_check PkgConfig::lua)
set(search levelsim_script)

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/sim ${PROJECT_SOURCE_DIR}/sim/*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "/.*" "")
foreach(module IN LISTS modules)
  levelsim_test(${module} FOLDER ${module} levelsim_${module} ${${module}})
endforeach()

target_sources(test_analysis PRIVATE runtime/random_world.cpp)
target_sources(test_calibrate PRIVATE log/logged.cpp)
# The simulated file system is tried with core's own save store.
target_include_directories(test_runtime PRIVATE ${PROJECT_SOURCE_DIR}/core)
add_dependencies(test_app levelsim)
target_compile_definitions(test_app PRIVATE LEVELSIM_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}")

# The example of a studio's own test, as it is shipped.
set(example ${PROJECT_SOURCE_DIR}/scenarios/drivers)
add_executable(test_library ${example}/cpp/streamer_test.cpp ${example}/cpp/driver.cpp)
levelsim_configure(test_library)
target_compile_definitions(test_library PRIVATE STREAMER_FIXED)
target_compile_options(test_library PRIVATE -O0)
target_link_libraries(test_library PRIVATE levelsim::sim GTest::gtest_main)
gtest_discover_tests(test_library TEST_PREFIX library. DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${example})
