levelsim_module(game PUBLIC levelsim_search levelsim_check levelsim_script PRIVATE PkgConfig::lua nlohmann_json::nlohmann_json)

# Each script of Godot's side becomes one row of a table in godot/project_cache.cpp.
file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/godot/agent/*.gd)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(rows "")
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME)
  file(READ ${script} text)
  string(APPEND rows "{\"${name}\", R\"script(${text})script\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/godot_agent_rows.inc CONTENT "@rows@" @ONLY)
target_include_directories(levelsim_game PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
