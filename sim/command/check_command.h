#pragma once

#include "sim/command/options.h"

namespace levelsim {

struct CheckOptions {
  PlayOptions play;
  std::vector<std::string> logs;  // each FILE, NAME=FILE or "-"
  std::string world;
  bool runs_core = false;
  std::string settle_limit;  // in place of the world's
  std::string scenario;      // to write the players' paths to
};

int check_command(const CheckOptions& options);

}  // namespace levelsim
