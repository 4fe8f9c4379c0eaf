#pragma once

#include "sim/input/document.h"
#include "sim/input/world_file.h"

namespace levelsim {

// One tree from a world's document, the worlds that it extends and the overrides. Each node keeps its own
// origin. The path of each file read is appended to `sources`.
Node flatten_layers(Node root, const Overrides& overrides, std::vector<std::string>& sources);

}  // namespace levelsim
