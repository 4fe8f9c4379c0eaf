# What the program and the library share. It stands on every other module.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/sim ${PROJECT_SOURCE_DIR}/sim/*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "(.*)/.*" "levelsim_\\1")
list(REMOVE_ITEM modules levelsim_app)
levelsim_module(app EXCEPT "^(commands/|library/|main)" PUBLIC ${modules} PRIVATE PkgConfig::xxhash)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(levelsim main.cpp ${commands})
add_executable(levelsim::levelsim ALIAS levelsim)
levelsim_configure(levelsim)
target_link_libraries(levelsim PRIVATE levelsim_app CLI11::CLI11 fmt::fmt)
target_compile_definitions(levelsim PRIVATE LEVELSIM_VERSION="${PROJECT_VERSION}")
set_target_properties(levelsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The simulator for a studio's own tests. Only library/include is public.
add_library(levelsim_library STATIC library/sim.cpp)
add_library(levelsim::sim ALIAS levelsim_library)
levelsim_configure(levelsim_library)
target_include_directories(levelsim_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include>)
target_link_libraries(levelsim_library PUBLIC levelsim::core PRIVATE levelsim_app)

# Each file that `init` writes becomes one row of a table in starter/starter.cpp.
set(rows "")
function(add_row role source path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  set(rows "${rows}{StarterFile::Role::${role}, \"${path}\", R\"starter(${text})starter\"},\n" PARENT_SCOPE)
endfunction()

add_row(example ${CMAKE_CURRENT_SOURCE_DIR}/starter/world.yaml world.yaml)
add_row(example ${CMAKE_CURRENT_SOURCE_DIR}/starter/walk.lua walk.lua)
add_row(editor ${CMAKE_CURRENT_SOURCE_DIR}/starter/luarc.json .luarc.json)
file(GLOB_RECURSE declarations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/levelsim*.lua)
foreach(source IN LISTS declarations ITEMS ${PROJECT_SOURCE_DIR}/sim/world/world.schema.json)
  get_filename_component(name ${source} NAME)
  add_row(editor ${source} .levelsim/${name})
endforeach()
file(CONFIGURE OUTPUT generated/starter_rows.inc CONTENT "@rows@" @ONLY)
target_include_directories(levelsim_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
