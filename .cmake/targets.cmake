# Compiler settings that every target of the project shares.
function(levelsim_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(NOT MSVC)
    # A fused multiply-add rounds differently, so a run would depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                                             -Wno-missing-field-initializers)
    # GCC would read fields that have only just been written with one wide load, which stalls the processor.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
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

# The library levelsim_<name>, from every source under sim/<name>.
function(levelsim_module name)
  cmake_parse_arguments(link "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/${name}/*.cpp)
  add_library(levelsim_${name} STATIC ${sources})
  levelsim_configure(levelsim_${name})
  levelsim_expose(levelsim_${name} sim/${name})
  target_link_libraries(levelsim_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY LEVELSIM_MODULES levelsim_${name})
endfunction()

# The test program test_<name>, from every source under the calling folder.
function(levelsim_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  add_executable(test_${name} ${sources})
  levelsim_configure(test_${name})
  # Optimising test bodies takes far longer than running them.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE levelsim_test_support ${ARGN})
  if(LEVELSIM_PRECOMPILE_TESTS)
    target_precompile_headers(test_${name} REUSE_FROM levelsim_test_support)
  else()
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

# Defines LEVELSIM_ROOT in "project_root.h". A definition of its own would keep a test program from sharing the
# precompiled header.
function(levelsim_test_knows_root target)
  file(GENERATE OUTPUT project_root.h CONTENT "#define LEVELSIM_ROOT \"${PROJECT_SOURCE_DIR}\"\n")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Adds each folder below the calling one that has a CMakeLists.txt.
function(levelsim_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
