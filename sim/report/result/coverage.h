#pragma once

#include <string>

#include "levelsim/world.h"
#include "sim/model/coverage.h"

namespace levelsim {

// What any number of runs have covered. The order of adding changes nothing.
struct CoverageTotals {
  std::array<std::array<std::int64_t, circumstance_count>, stimulus_count> runs{};  // in which each pair met
  Circumstances arose = 0;
  LandmarkSet reached;
  bool followed_triggers = false;

  void add(const CoverageTotals& other);
};

CoverageTotals coverage_totals_of(const RunCoverage& run);

// Totals held against what there was to cover, with names.
struct CoverageResult {
  struct Row {
    std::string_view name;
    bool is_fault = false;
    // Runs in which it met each circumstance; nothing where that was not possible.
    std::array<std::optional<std::int64_t>, circumstance_count> runs;
  };
  struct Landmarks {
    std::int64_t count = 0;
    std::vector<std::string> missed;  // in the world's order
  };

  std::vector<Row> rows;  // the actions that were taken, then the faults that were asked for
  std::int64_t pairs_met = 0, pairs_possible = 0;
  EnumMap<Landmark, Landmarks> landmarks;
  Circumstances arose = 0;
};

CoverageResult assess_coverage(const CoverageTotals& totals, const World& world, const FaultRates& faults);
// What the runs of two shards of one campaign cover together.
CoverageResult merge_coverage(const CoverageResult& one, const CoverageResult& other);

}  // namespace levelsim
