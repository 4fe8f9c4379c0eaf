#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/finding.h"
#include "sim/model/setup.h"
#include "sim/report/result/searches.h"
#include "sim/report/result/statistics.h"

namespace levelsim {

inline constexpr int results_format = 1;

// What findings are grouped by, and what shrinking holds fixed. Errors sort first.
struct FindingIdentity {
  bool is_warning = false;
  FindingKind kind = FindingKind::assertion;
  std::string subject;

  std::strong_ordering operator<=>(const FindingIdentity&) const = default;
};

FindingIdentity identity_of(const Finding& finding);

struct StoryLine {
  enum class Kind : std::uint8_t { step, context, finding, gap, log };

  Kind kind = Kind::context;
  Time at;
  std::string text;
  std::string machine{};  // a remote player's; empty for the host
};
constexpr auto spellings(StoryLine::Kind /*tag*/) {
  return spelt("step", "context", "finding", "gap", "log");
}
using Story = std::vector<StoryLine>;

// The state of a run at one moment, in words.
struct Snapshot {
  struct Fact {
    std::string machine, topic, text;
  };

  Time at;
  std::optional<Time> asked_for{};  // if the run ended before that
  std::vector<Fact> facts{};        // machine by machine, and topic by topic
};

// One run in which a finding turned up.
struct Occurrence {
  Finding finding;
  std::int64_t steps = 0;
  std::string repeat;     // the shell command that repeats the run
  std::string replay;     // the path of its replay file, if it has one
  std::string log;        // the file in which `check` found it
  std::int64_t line = 0;  // of that file
  Story story;            // the events there that led to it
};

// What must not get worse. Times are in nanoseconds, memory in bytes, and a share in millionths of the runs.
// A hitch's cost is a frame.
enum class Figure : std::uint8_t { frame, memory, transition, lateness, share };
constexpr auto spellings(Figure /*tag*/) {
  return spelt("frame", "memory", "transition", "lateness", "share");
}

// By how much a figure may rise: a share of the old one, and an amount in its own unit.
struct Tolerance {
  double percent = 5;
  std::int64_t amount = 0;

  bool allows(std::int64_t before, std::int64_t after) const;
  bool operator==(const Tolerance&) const = default;
};
using Tolerances = EnumMap<Figure, Tolerance>;

struct FigureChange {
  Figure figure = Figure::frame;
  std::string machine;  // a remote player's; empty for the host
  std::int64_t before = 0, after = 0;
  bool regressed = false;
  std::string scene;  // of a worst frame: the one whose work in it grew most
};

struct FindingResult {
  Occurrence found;  // in the lowest run; for a hitch, in the costliest
  std::optional<Occurrence> shrunk;
  std::int64_t count = 0;  // of runs
  std::uint64_t seed = 0;
  bool expected = false;
  bool known = false;    // the baseline has it, and it is no worse, so it does not fail
  std::int64_t run = 0;  // the example's index in the campaign; saved replays come first, below zero
  Duration amount{};     // the greatest Finding::amount of all its runs
  std::vector<FigureChange> worse;  // than in the baseline, past the tolerance

  // It may rest on a part of a real game's engine that is not modelled, so it fails nothing.
  bool is_doubtful() const { return !found.finding.rests_on.empty(); }
  const Occurrence& simplest() const { return shrunk ? *shrunk : found; }
  // Shrinking leaves a hitch barely over its budget, so a hitch is told as it was found.
  const Occurrence& headline() const { return found.finding.kind == FindingKind::hitch ? found : simplest(); }
};

// Which part of a campaign this is.
struct Shard {
  static constexpr int max_count = 64;

  int index = 1, count = 1;
};

// What decides a campaign's runs, beside its platform and first seed. Its shards all have the same.
struct CampaignRecord {
  std::string version, command;
  std::optional<std::int64_t> runs;  // of all shards together; none if only time ends it
  std::optional<Duration> time;
  std::string options;
  std::string inputs;  // a hash of the text of every file that is read before the runs
  std::string repeat;  // the shell command for all its runs
  // The hash of each file that a script read while it ran, by its path from the scenario's folder. Shards may
  // have read different files.
  std::map<std::string, std::string> run_inputs;
};

// The runs among which findings were counted.
struct RunSample {
  std::int64_t runs = 0;
  std::uint64_t first_seed = 1;
  bool steered = false;

  bool operator==(const RunSample&) const = default;
};

// A count or an amount is zero if the results did not record it.
struct KnownFinding {
  FindingIdentity identity;
  std::int64_t count = 0;
  Duration amount{};
  Bytes peak_memory;  // of an `out_of_memory` only: its machine's
};

// A scenario's findings in earlier results. Both lists are in order of identity.
struct Baseline {
  std::vector<KnownFinding> accepted;
  std::vector<FindingIdentity> gone;
  RunSample sample;
  Tolerances tolerances;
};

// In rising order of how much it matters to the exit status. An `error` is a mistake in the scenario.
enum class Status : std::uint8_t { passed, warned, interrupted, failed, error };
constexpr auto spellings(Status /*tag*/) {
  return spelt("passed", "warned", "interrupted", "failed", "error");
}
constexpr bool is_success(Status status) { return status <= Status::warned; }

struct ScenarioResult {
  std::string name, path, platform;
  Duration budget{};
  std::optional<Bytes> memory_ceiling;
  std::optional<Duration> load_time_limit;
  std::string engine;           // the world's preset
  bool layout_assumed = false;  // most of the world's layout is an importer's guess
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
  Story story;                      // of a replay
  std::vector<Snapshot> snapshots;  // likewise
  bool interrupted = false;
  std::optional<WorstResult> worst;
  std::vector<FindingKind> not_applied;  // checks that could not judge a log, or some run
  std::optional<CampaignRecord> campaign;
  std::optional<Baseline> baseline;
  bool among_platforms = false;  // the command ran it on other platforms too
  EnumMap<Fault, bool> faults_asked;
  std::vector<std::string> roam_options;  // those of "--players" and "--actions" that were given
  std::string error;                      // the mistake that kept it from being read or from running

  // What reports call it: "door", or among platforms "door on ps4".
  std::string label() const { return among_platforms ? name + " on " + platform : name; }
  bool expects(FindingKind kind) const;
  // An error, or under `strict` a warning too, whether expected or not.
  bool is_serious(const FindingIdentity& identity) const { return strict || !identity.is_warning; }
  bool fails(const FindingResult& finding) const;
  RunSample sample() const;  // with the saved replays
  Status status() const;
};

// With what the world file says, and no runs in it yet.
ScenarioResult result_in(const WorldFile& file);

// Call once every run of a whole campaign is in: adds `unreached` findings, which `repeat` repeats, and
// notes the expected kinds that are missing and the known findings that are gone. A shard or an interrupted
// campaign can decide none of these.
void decide(ScenarioResult& scenario, const std::string& repeat);

struct Results {
  Shard shard;
  std::vector<ScenarioResult> scenarios;
  std::vector<std::string> unused_worlds;  // in the folders that were given

  Status status() const;
  int count(Status status) const;
  bool is_interrupted() const;
};

// Results as --json writes them, or wrote them in any release. Both throw InputError.
Results read_results(const std::string& path);
// `name` is what errors call the text.
Results parse_results(std::string_view text, const std::string& name);

}  // namespace levelsim
