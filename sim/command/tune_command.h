#pragma once

#include "sim/command/options.h"

namespace levelsim {

struct TuneOptions {
  static constexpr std::int64_t default_runs = 40, confirmations_per_run = 10;

  PlayOptions play;
  std::string path, output;
  int players = 4;
  std::uint64_t seed = 1;
  std::int64_t runs = default_runs;
  std::optional<std::int64_t> confirm;
};

int tune_command(const TuneOptions& options);

}  // namespace levelsim
