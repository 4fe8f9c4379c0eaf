#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/model/setup.h"

namespace levelsim {

// Changes to a world from outside its file. The platform is replaced first, then the sets apply in order.
struct Overrides {
  std::string platform;           // a preset's name or a file; empty to leave it
  std::vector<std::string> sets;  // each "dotted.key=YAML"
};

// Both throw InputError.
WorldFile read_world(const std::string& path, const Overrides& overrides = {});
// For text that is in no file. `path` is what errors name, and what other files are relative to.
WorldFile parse_world(std::string_view text, const std::string& path, const Overrides& overrides = {});

}  // namespace levelsim
