levelsim_module(log PUBLIC levelsim_check levelsim_result PRIVATE levelsim_input levelsim_report fmt::fmt
                                                                  nlohmann_json::nlohmann_json)
