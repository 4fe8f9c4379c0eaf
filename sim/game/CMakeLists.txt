levelsim_module(game PUBLIC levelsim_search levelsim_check levelsim_script
                     PRIVATE levelsim_import PkgConfig::lua nlohmann_json::nlohmann_json)

# An engine's side is built into the program: each of its files becomes one row of a table of names and texts.
function(embed_sources rows_file folder pattern)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  set(rows "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND rows "{\"${name}\", R\"script(${text})script\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${rows_file} CONTENT "@rows@" @ONLY)
endfunction()

embed_sources(godot_agent_rows.inc ${CMAKE_CURRENT_SOURCE_DIR}/godot/agent *.gd)
embed_sources(unity_source_rows.inc ${CMAKE_CURRENT_SOURCE_DIR}/unity *.cs)
target_include_directories(levelsim_game PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
