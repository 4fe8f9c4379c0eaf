# Leaves the whole add-on, with its two libraries, in godot3/addons/levelsim under the build folder.
set(addon ${PROJECT_BINARY_DIR}/godot3/addons/levelsim)
add_library(levelsim_godot3 MODULE native/bridge.cpp)
levelsim_configure(levelsim_godot3)
target_compile_options(levelsim_godot3 PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(levelsim_godot3 PRIVATE levelsim::c)
set_target_properties(levelsim_godot3 PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${addon} BUILD_WITH_INSTALL_RPATH ON
                                                 INSTALL_RPATH $ORIGIN)
add_custom_command(OUTPUT ${addon}/liblevelsim_c.so DEPENDS levelsim_c
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:levelsim_c> ${addon}/liblevelsim_c.so)
target_sources(levelsim_godot3 PRIVATE ${addon}/liblevelsim_c.so)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/addons/levelsim addons/levelsim/*)
foreach(script IN LISTS scripts)
  configure_file(addons/levelsim/${script} ${addon}/${script} COPYONLY)
endforeach()
