#pragma once

#include "sim/app/options.h"

namespace levelsim {

struct CheckOptions {
  PlayOptions play;
  std::vector<std::string> logs;  // each FILE, NAME=FILE or "-"
  std::string world;
  bool runs_core = false;
  std::optional<Duration> settle_limit;  // in place of the world's
  std::string scenario;                  // to write the players' paths to
  std::optional<double> path_tolerance;  // world units; none: one frame's walk
};

int check_command(const CheckOptions& options);

}  // namespace levelsim
