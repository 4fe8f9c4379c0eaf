levelsim_module(result_file PUBLIC levelsim_result PRIVATE levelsim_input fmt::fmt nlohmann_json::nlohmann_json)
