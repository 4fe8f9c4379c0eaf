levelsim_module(report PUBLIC levelsim_result PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
