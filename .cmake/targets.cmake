# Compiler settings that every target of the project shares.
function(levelsim_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(NOT MSVC)
    # A fused multiply-add rounds differently, so a run would depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                                             -Wno-missing-field-initializers)
    # Under the sanitizers, optimising pays only for the modules in which the tests spend their time.
    string(REGEX REPLACE "^levelsim_" "" module ${target})
    if(module IN_LIST LEVELSIM_OPTIMISED_MODULES)
      target_compile_options(${target} PRIVATE -O1)
    endif()
    if(LEVELSIM_WERROR)
      target_compile_options(${target} PRIVATE -Werror)
    endif()
  endif()
endfunction()

# Makes `folder` reachable as "folder/x.h" by those who link `target` and by nobody else,
# so that an include against the direction of the dependencies does not compile.
function(levelsim_expose target folder)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  get_filename_component(parent ${root}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# The library levelsim_<name>, from every source under sim/<name> whose path does not match EXCEPT.
function(levelsim_module name)
  cmake_parse_arguments(given "" "EXCEPT" "PUBLIC;PRIVATE" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/sim/${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  if(given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${given_EXCEPT})
  endif()
  add_library(levelsim_${name} STATIC ${sources})
  levelsim_configure(levelsim_${name})
  levelsim_expose(levelsim_${name} sim/${name})
  target_link_libraries(levelsim_${name} PUBLIC ${given_PUBLIC} PRIVATE fmt::fmt ${given_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY LEVELSIM_MODULES levelsim_${name})
endfunction()

# The test program test_<name>, from every source under the calling folder or its FOLDER. The other arguments are
# libraries.
function(levelsim_test name)
  cmake_parse_arguments(given "" "FOLDER" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${given_FOLDER}/*.cpp)
  add_executable(test_${name} ${sources})
  levelsim_configure(test_${name})
  # Optimising test bodies takes far longer than running them.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE levelsim_test_support ${given_UNPARSED_ARGUMENTS})
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600)
endfunction()

# Adds each folder below the calling one that has a CMakeLists.txt.
function(levelsim_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
