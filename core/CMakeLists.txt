file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/adapters/")

function(levelsim_core_library target type)
  add_library(${target} ${type} ${ARGN} ${sources})
  levelsim_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE .)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endif()
endfunction()

# For C++. It has RTTI if its user has: UBSan's vptr check and dynamic_cast need that of every Driver.
levelsim_core_library(levelsim_core STATIC)
add_library(levelsim::core ALIAS levelsim_core)
target_include_directories(levelsim_core PUBLIC include)

# For every other language: a shared library that exports only the C interface, built as games often are.
levelsim_core_library(levelsim_c SHARED)
add_library(levelsim::c ALIAS levelsim_c)
target_include_directories(levelsim_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(levelsim_c PRIVATE LEVELSIM_C_EXPORTS)
set_target_properties(levelsim_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                            INTERFACE_COMPILE_FEATURES "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  target_compile_options(levelsim_c PRIVATE -fno-rtti)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_subdirectory(adapters/godot3)
endif()
