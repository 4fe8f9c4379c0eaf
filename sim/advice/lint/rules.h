#pragma once

#include <fmt/format.h>

#include "sim/advice/lint/lint.h"
#include "sim/advice/survey/survey.h"
#include "sim/model/text.h"

namespace levelsim::advice {

using LintFindings = std::vector<LintFinding>;
using Shortfalls = Table<SceneId, std::vector<Shortfall>>;

// Each rule adds its findings.
void lint_short_triggers(const Survey& survey, const Shortfalls& shortfalls, LintFindings& findings);
void lint_missed_triggers(const Survey& survey, const Shortfalls& shortfalls, LintFindings& findings);
void lint_gate_gaps(const Survey& survey, LintFindings& findings);
void lint_long_steps(const Survey& survey, const Haunts& haunts, LintFindings& findings);
void lint_memory(const Survey& survey, const Haunts& haunts, LintFindings& findings);
void lint_unreachable(const Survey& survey, LintFindings& findings);

// The room between a gate and a wall by which a bypass gets round it.
struct GateGap {
  SwitcherId switcher;
  std::size_t gate = 0;
  SceneId scene;
  int axis = 0;
  double below = 0, above = 0;  // on either side of the gate
};
std::optional<GateGap> find_gate_gap(const Survey& survey, const Bypass& bypass);
// A volume, a radius or a neighbour has the scene active at the bypass's door anyway.
bool is_harmless(const Survey& survey, const Bypass& bypass);

// To a tenth of a unit, so that following the advice is always enough.
inline double rounded_up(double distance) { return std::ceil(distance * 10) / 10; }
// "a, b and c", or with many "a, b, c, d, e and 7 more".
std::string scene_list(const World& world, std::span<const SceneId> scenes);

}  // namespace levelsim::advice
