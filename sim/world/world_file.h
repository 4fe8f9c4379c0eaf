#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/yaml_reader.h"
#include "sim/model/setup.h"

namespace levelsim {

inline constexpr double max_coordinate = 1e9;

// Changes to a world from outside its file. The platform is replaced first, then the sets apply in order.
struct Overrides {
  std::string platform;           // a preset's name or a file; empty to leave it
  std::vector<std::string> sets;  // each "dotted.key=YAML"
};

// Both throw InputError.
WorldFile read_world(const std::string& path, const Overrides& overrides = {});
// For text that is in no file. `path` is what errors name, and what other files are relative to.
WorldFile parse_world(std::string_view text, const std::string& path, const Overrides& overrides = {});

// One tree from a world's document, the worlds that it extends and the overrides. Each node keeps its own
// origin. The path of each file read is appended to `sources`.
Node flatten_layers(Node root, const Overrides& overrides, std::vector<std::string>& sources);

// Gives the world the rules and the streaming settings that it has if it says only `engine: NAME`. Any name
// but a preset's gives the generic engine's. They depend on whether the world has assets.
void use_engine_defaults(std::string_view engine, World& world);

}  // namespace levelsim
