levelsim_module(log PUBLIC levelsim_check levelsim_report)

# Each scenario that plays a path again holds a copy of this.
set(playback_file ${CMAKE_CURRENT_SOURCE_DIR}/path/playback.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${playback_file})
file(READ ${playback_file} playback)
file(CONFIGURE OUTPUT generated/playback.inc CONTENT "R\"lua(@playback@)lua\"" @ONLY)
target_include_directories(levelsim_log PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
