# The scoreboard without its program. The tests include this too, since they are also built without benchmarks.
include_guard(GLOBAL)
file(GLOB scoreboard_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
list(REMOVE_ITEM scoreboard_sources ${CMAKE_CURRENT_LIST_DIR}/main.cpp)
add_library(levelsim_scoreboard STATIC ${scoreboard_sources})
levelsim_configure(levelsim_scoreboard)
levelsim_expose(levelsim_scoreboard bench/scoreboard)
target_link_libraries(levelsim_scoreboard PUBLIC levelsim_search PRIVATE levelsim_driver levelsim_script fmt::fmt)
target_compile_definitions(levelsim_scoreboard PRIVATE SCOREBOARD_TWINS="${CMAKE_CURRENT_LIST_DIR}/twins")
