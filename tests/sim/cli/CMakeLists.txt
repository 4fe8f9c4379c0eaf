levelsim_test(cli nlohmann_json::nlohmann_json)
levelsim_test_knows_root(test_cli)
add_dependencies(test_cli levelsim)
# In a file, because a definition of its own would keep this target from sharing the precompiled header.
file(GENERATE OUTPUT program_folder.h CONTENT "#define LEVELSIM_PROGRAM_FOLDER \"$<TARGET_FILE_DIR:levelsim>\"\n")
target_include_directories(test_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
