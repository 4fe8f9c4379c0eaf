#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/finding.h"
#include "sim/result/exploration.h"
#include "sim/result/statistics.h"
#include "sim/result/worst_result.h"

namespace levelsim {

// What findings are grouped by, and what shrinking holds fixed. Errors sort first.
struct FindingIdentity {
  bool is_warning = false;
  FindingKind kind = FindingKind::assertion;
  std::string subject;

  std::strong_ordering operator<=>(const FindingIdentity&) const = default;
};

FindingIdentity identity_of(const Finding& finding);

struct StoryLine {
  enum class Kind : std::uint8_t { step, context, finding, gap };

  Kind kind = Kind::context;
  Time at;
  std::string text;
};
using Story = std::vector<StoryLine>;

// One run in which a finding turned up.
struct Occurrence {
  Finding finding;
  std::int64_t steps = 0;
  std::string repeat;  // the shell command that repeats the run
  std::string replay;  // the path of its replay file, if it has one
};

struct FindingResult {
  Occurrence found;  // in the lowest run; for a hitch, in the costliest
  std::optional<Occurrence> shrunk;
  std::int64_t count = 0;  // of runs
  std::uint64_t seed = 0;
  bool expected = false;
  bool known = false;  // the baseline has it, so it does not fail

  const Occurrence& simplest() const { return shrunk ? *shrunk : found; }
  // Shrinking leaves a hitch barely over its budget, so a hitch is told as it was found.
  const Occurrence& headline() const { return found.finding.kind == FindingKind::hitch ? found : simplest(); }
};

// Which part of a campaign this is.
struct Shard {
  int index = 1, count = 1;
};

// In rising order of how much it matters to the exit status.
enum class Status : std::uint8_t { passed, interrupted, failed };

struct ScenarioResult {
  std::string name, path, platform;
  Duration budget{};
  std::optional<Bytes> memory_ceiling;
  std::uint64_t first_seed = 1;
  std::vector<FindingKind> expect;
  bool strict = false;
  bool steered = false;                    // so a seed alone may not repeat its run
  std::optional<Exploration> exploration;  // of `explore`

  Statistics statistics;                   // of the seeded runs
  std::vector<std::string> saved_replays;  // those that ran before them
  std::vector<FindingResult> findings;     // in order of identity
  std::vector<FindingKind> missing;        // expected, and known not to have turned up
  std::optional<CoverageResult> coverage;
  std::vector<std::string> notes;
  Story story;  // of a replay
  bool interrupted = false;
  std::optional<WorstResult> worst;
  std::vector<FindingKind> not_applied;  // checks that a log gave no events for

  bool expects(FindingKind kind) const;
  // An error, or under `strict` a warning too, whether expected or not.
  bool is_serious(const FindingIdentity& identity) const { return strict || !identity.is_warning; }
  bool fails(const FindingResult& finding) const;
  Status status() const;
};

// Call once every run of a whole campaign is in: adds `unreached` findings, which `repeat` repeats, and
// notes the expected kinds that are missing. A shard or an interrupted campaign can decide neither.
void decide(ScenarioResult& scenario, const std::string& repeat);

struct Results {
  Shard shard;
  std::vector<ScenarioResult> scenarios;

  Status status() const;
  int count(Status status) const;
};

}  // namespace levelsim
