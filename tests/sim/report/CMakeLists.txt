levelsim_test(report levelsim_report nlohmann_json::nlohmann_json)
