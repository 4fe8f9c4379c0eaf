levelsim_module(advice PUBLIC levelsim_input levelsim_bound levelsim_search
                       PRIVATE levelsim_script fmt::fmt nlohmann_json::nlohmann_json)
