# A studio's tests, which run the simulator from C++.
cmake_minimum_required(VERSION 3.25)
project(studio LANGUAGES CXX)

find_package(levelsim REQUIRED COMPONENTS sim)
add_executable(studio studio.cpp)
target_link_libraries(studio PRIVATE levelsim::sim)
