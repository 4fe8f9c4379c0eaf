file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(levelsim ${sources})
levelsim_configure(levelsim)
levelsim_expose(levelsim sim/cli)
target_link_libraries(levelsim PRIVATE levelsim_command CLI11::CLI11)
target_compile_definitions(levelsim PRIVATE LEVELSIM_VERSION="${PROJECT_VERSION}")
# Optimising the argument parser takes half a minute and gains nothing.
target_compile_options(levelsim PRIVATE -O0)
set_target_properties(levelsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
