#pragma once

#include "sim/world/world_file.h"

namespace levelsim {

struct BakeOptions {
  std::string world, output;
  Overrides overrides;
};

// Writes a world as the bytes that levelsim_manager_create_baked takes.
int bake_command(const BakeOptions& options);

}  // namespace levelsim
