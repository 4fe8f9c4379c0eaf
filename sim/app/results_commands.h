#pragma once

// The commands that read results, and play nothing.

#include "sim/app/options.h"
#include "sim/report/result/comparison.h"

namespace levelsim {

struct MergeOptions {
  std::vector<std::string> paths;
  std::string baseline;
  Tolerances tolerances;  // of the baseline
  PlayOptions outputs;    // only its report files count
  bool coverage_tables = false;
};

struct CompareOptions {
  std::string before, after, json;
  Tolerances tolerances;
};

int merge_command(const MergeOptions& options);
int compare_command(const CompareOptions& options);

}  // namespace levelsim
