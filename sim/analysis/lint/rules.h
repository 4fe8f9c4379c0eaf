#pragma once

#include <fmt/format.h>

#include "sim/analysis/facts/world_facts.h"
#include "sim/analysis/lint/lint.h"
#include "sim/base/text.h"

namespace levelsim::analysis {

using LintFindings = std::vector<LintFinding>;
using Shortfalls = Table<SceneId, std::vector<Shortfall>>;

// Each rule adds its findings.
void lint_short_triggers(const WorldFacts& facts, const Shortfalls& shortfalls, LintFindings& findings);
void lint_missed_triggers(const WorldFacts& facts, const Shortfalls& shortfalls, LintFindings& findings);
void lint_gate_gaps(const WorldFacts& facts, LintFindings& findings);
void lint_long_steps(const WorldFacts& facts, const PlaceSamples& samples, LintFindings& findings);
void lint_memory(const WorldFacts& facts, const PlaceSamples& samples, LintFindings& findings);
void lint_unreachable(const WorldFacts& facts, LintFindings& findings);
void lint_missing_timeout(const Setup& setup, LintFindings& findings);
void lint_float_drift(const Setup& setup, LintFindings& findings);
void lint_two_controllers(const Setup& setup, std::span<const SceneId> held, LintFindings& findings);

// The room between a gate and a wall by which a bypass gets round it.
struct GateGap {
  SwitcherId switcher;
  std::size_t gate = 0;
  SceneId scene;
  int axis = 0;
  double below = 0, above = 0;  // on either side of the gate
};
std::optional<GateGap> find_gate_gap(const WorldFacts& facts, const Bypass& bypass);
// Whether a volume, a radius or a neighbour has the scene active at the bypass's door anyway.
bool is_harmless(const WorldFacts& facts, const Bypass& bypass);

// Rounds up to a tenth of a unit, so that following the advice is always enough.
inline double rounded_up(double distance) { return std::ceil(distance * 10) / 10; }
// "a, b and c", or with many "a, b, c, d, e and 7 more".
std::string scene_list(const World& world, std::span<const SceneId> scenes);

}  // namespace levelsim::analysis
