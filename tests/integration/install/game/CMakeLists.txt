# A game's project, which gets levelsim in either way.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

if(LEVELSIM_URL)
  include(FetchContent)
  FetchContent_Declare(levelsim GIT_REPOSITORY ${LEVELSIM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(levelsim)
else()
  find_package(levelsim 0.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE levelsim::core)

levelsim_add_scenarios("game scenarios" ARGS --runs 2)
