#pragma once

#include "sim/result/result.h"

namespace levelsim {

// What must not get worse. A frame and a transition are in nanoseconds, and memory in bytes.
enum class Figure : std::uint8_t { frame, memory, transition };
constexpr auto spellings(Figure /*tag*/) { return spelt("frame", "memory", "transition"); }

// By how much a figure may rise: a share of the old one, and an amount in its own unit.
struct Tolerance {
  double percent = 5;
  std::int64_t amount = 0;

  bool allows(std::int64_t before, std::int64_t after) const;
};
using Tolerances = EnumMap<Figure, Tolerance>;

struct FigureChange {
  Figure figure = Figure::frame;
  std::string machine;  // a remote player's; empty for the host
  std::int64_t before = 0, after = 0;
  bool regressed = false;
};

struct ScenarioComparison {
  std::string label;
  std::vector<FindingResult> new_findings;
  std::vector<FindingIdentity> gone_findings;
  std::vector<FindingKind> newly_missing;  // expected kinds that no longer turn up
  std::vector<FigureChange> figures;       // none for a new scenario
  std::vector<std::string> notes;          // why the two may not be alike

  bool regressed() const;
};

struct Comparison {
  std::vector<ScenarioComparison> scenarios;  // those of the new results
  std::vector<std::string> dropped;           // those that only the old results have
  int matched = 0;                            // those that both have

  int regressions() const;
};

Comparison compare_results(const Results& before, const Results& after, const Tolerances& tolerances);

}  // namespace levelsim
