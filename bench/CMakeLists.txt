add_executable(bench_speed speed.cpp)
levelsim_configure(bench_speed)
target_link_libraries(bench_speed PRIVATE levelsim_play levelsim_check levelsim_input fmt::fmt benchmark::benchmark_main)
add_subdirectory(scoreboard)
