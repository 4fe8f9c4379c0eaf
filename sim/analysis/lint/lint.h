#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/model/finding.h"
#include "sim/model/setup.h"

namespace levelsim {

enum class LintRule : std::uint8_t {
  short_trigger,
  missed_trigger,
  gate_gap,
  long_step,
  memory,
  unreachable,
  no_timeout,
  float_drift,
  two_controllers,
};
constexpr auto spellings(LintRule /*tag*/) {
  return spelt("short_trigger", "missed_trigger", "gate_gap", "long_step", "memory", "unreachable",
               "no_timeout", "float_drift", "two_controllers");
}

// A scene or a level that is too big in one piece.
struct SplitAdvice {
  std::string name;
  std::int64_t parts = 2;
  bool is_level = false;
};

struct LintFinding {
  LintRule rule = LintRule::short_trigger;
  Severity severity = Severity::error;
  std::string subject;
  std::string message, advice;
  // By how much the world misses, where the rule has such a figure.
  std::optional<double> distance;  // world units
  std::optional<Duration> time;
  std::optional<Bytes> memory;
  std::vector<SplitAdvice> splits;
};

struct LintReport {
  std::string world, platform;
  int players = 4;
  double top_speed = 0;
  bool strict = false;
  std::vector<LintFinding> findings;

  bool passed() const;
  std::string_view status() const;  // PASS, WARN or FAIL
};

// What is wrong with a world on its platform, found without playing it. The findings are in the order of the
// rules. `held` lists the scenes that a script is known to hold.
std::vector<LintFinding> lint_world(const Setup& setup, int players, std::span<const SceneId> held = {});

// The report for people, with only the first few findings of each rule unless `all`. Names are not escaped.
std::string lint_text(const LintReport& report, bool all);
std::string lint_json(const LintReport& report);

}  // namespace levelsim
