levelsim_module(world PUBLIC levelsim_model)

# Each file under presets/ becomes one row of a table in presets.cpp.
file(GLOB_RECURSE presets CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/presets/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
set(rows "")
foreach(preset IN LISTS presets)
  string(REGEX MATCH "([^/]+)s/([^/]+)\\.yaml$" matched ${preset})
  file(READ ${preset} text)
  string(APPEND rows "{PresetKind::${CMAKE_MATCH_1}, \"${CMAKE_MATCH_2}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/preset_rows.inc CONTENT "@rows@" @ONLY)
target_include_directories(levelsim_world PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
