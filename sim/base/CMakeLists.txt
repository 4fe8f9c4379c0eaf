levelsim_module(base PUBLIC levelsim::core yaml-cpp PRIVATE nlohmann_json::nlohmann_json csv::csv)
target_include_directories(levelsim_base SYSTEM PRIVATE ${LEVELSIM_UTFCPP_FOLDER})
