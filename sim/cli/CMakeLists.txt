file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(levelsim ${sources})
add_executable(levelsim::levelsim ALIAS levelsim)
levelsim_configure(levelsim)
levelsim_expose(levelsim sim/cli)
target_link_libraries(levelsim PRIVATE levelsim_command CLI11::CLI11)
target_compile_definitions(levelsim PRIVATE LEVELSIM_VERSION="${PROJECT_VERSION}")
# The argument parser needs no speed, but it is optimised like the rest: the linker keeps its copies of the standard
# library's inline functions for the whole program.
set_target_properties(levelsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
