# The simulator for a studio's own tests. Only include/ is public.
add_library(levelsim_library STATIC sim.cpp)
add_library(levelsim::sim ALIAS levelsim_library)
levelsim_configure(levelsim_library)
target_include_directories(levelsim_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(levelsim_library PUBLIC levelsim::core PRIVATE levelsim_command)
