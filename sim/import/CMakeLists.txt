levelsim_module(import PUBLIC levelsim_world
                       PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd)
