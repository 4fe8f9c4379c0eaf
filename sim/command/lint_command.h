#pragma once

#include "sim/input/world_file.h"

namespace levelsim {

struct LintOptions {
  std::string path, json;
  Overrides overrides;
  int players = 4;  // as many as roam a world that has no scenario
  bool strict = false, all = false;
};

int lint_command(const LintOptions& options);

}  // namespace levelsim
