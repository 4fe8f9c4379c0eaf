# Finds the libraries that the simulator links, and lists the packages of those that are missing in
# levelsim_missing_packages. It is installed too, for those who link levelsim::sim.
set(levelsim_missing_packages "")

macro(levelsim_find cmake_name debian_name)
  find_package(${cmake_name} QUIET)
  if(NOT ${cmake_name}_FOUND)
    list(APPEND levelsim_missing_packages ${debian_name})
  endif()
endmacro()

macro(levelsim_find_module prefix module debian_name)
  if(PkgConfig_FOUND)
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module})
  endif()
  if(NOT ${prefix}_FOUND)
    list(APPEND levelsim_missing_packages ${debian_name})
  endif()
endmacro()

levelsim_find(PkgConfig pkg-config)
levelsim_find(fmt libfmt-dev)
levelsim_find(yaml-cpp libyaml-cpp-dev)
levelsim_find(nlohmann_json nlohmann-json3-dev)
levelsim_find(pugixml libpugixml-dev)
levelsim_find(ZLIB zlib1g-dev)
levelsim_find_module(zstd libzstd libzstd-dev)
# The C build of Lua exports the same names but skips destructors when it raises an error.
levelsim_find_module(lua lua5.4-c++ liblua5.4-dev)
levelsim_find_module(xxhash libxxhash libxxhash-dev)

# libcsv comes with no file for CMake or pkg-config.
find_library(LEVELSIM_CSV_LIBRARY csv)
if(NOT LEVELSIM_CSV_LIBRARY)
  list(APPEND levelsim_missing_packages libcsv-dev)
elseif(NOT TARGET csv::csv)
  add_library(csv::csv UNKNOWN IMPORTED)
  set_target_properties(csv::csv PROPERTIES IMPORTED_LOCATION ${LEVELSIM_CSV_LIBRARY})
endif()
