add_library(levelsim_test_support STATIC main.cpp scratch.cpp)
levelsim_configure(levelsim_test_support)
levelsim_expose(levelsim_test_support tests/support)
target_compile_options(levelsim_test_support PRIVATE -O0)
target_link_libraries(levelsim_test_support PUBLIC levelsim::core GTest::gtest GTest::gmock rapidcheck)
if(LEVELSIM_PRECOMPILE_TESTS)
  target_precompile_headers(levelsim_test_support PRIVATE <gmock/gmock.h> <chrono> <filesystem> <variant> <cmath>
                                                          <span> <deque>)
endif()
