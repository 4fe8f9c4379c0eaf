# compare.sh compiles the peers, so that SystemC is needed only by those who run it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_speed ${sources})
levelsim_configure(bench_speed)
target_link_libraries(bench_speed PRIVATE levelsim_search levelsim_script fmt::fmt benchmark::benchmark_main)
target_compile_definitions(bench_speed PRIVATE SPEED_SCENARIOS="${CMAKE_CURRENT_SOURCE_DIR}/scenarios")
set_target_properties(bench_speed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
