file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(levelsim_core STATIC ${sources})
add_library(levelsim::core ALIAS levelsim_core)
levelsim_configure(levelsim_core)
target_include_directories(levelsim_core PUBLIC include PRIVATE .)
if(NOT MSVC)
  # Games are often built this way.
  target_compile_options(levelsim_core PRIVATE -fno-exceptions -fno-rtti)
endif()
