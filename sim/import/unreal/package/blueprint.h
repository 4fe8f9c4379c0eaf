#pragma once

#include "sim/import/unreal/package/package.h"

namespace levelsim::unreal {

// What the Blueprint graphs in a package do with maps. Any of the texts may be a map's name or package.
struct MapCalls {
  bool opens = false, instances = false;       // a graph calls Open Level; Load Level Instance
  std::vector<std::string> opened, instanced;  // the texts on the pins of those calls
  std::vector<std::string> others;  // on other pins, in variables and in tables, whence they may reach a call
  bool restarts = false;  // a graph asks for the current level's name, as it does to open that again
};

// A node that cannot be decoded is passed over.
MapCalls read_map_calls(const Package& package);

}  // namespace levelsim::unreal
