#pragma once

#include "sim/report/result/result.h"
#include "sim/search/climb/extremes.h"
#include "sim/search/runner.h"

namespace levelsim {

// All that is needed to repeat a run.
struct RunRecord {
  std::int64_t index = 0;  // in its campaign; saved replays come first, below zero
  std::uint64_t seed = 0;
  bool follows_seed = true;  // the seed alone repeats it
  std::uint64_t digest = 0;
  std::int64_t steps = 0;
  Tapes tapes;
  std::set<std::string> sources;  // files that its script read while it ran
};

struct Example {
  Finding finding;
  Duration cost{};  // of a hitch's frame; zero for other kinds
  RunRecord run;
};

// The outcome's finding of that identity, with the run that it came from, if there is one.
std::optional<Example> example_of(const FindingIdentity& identity, const RunOutcome& outcome,
                                  const RunRecord& origin);

struct FindingGroup {
  std::int64_t count = 0;
  std::optional<Example> first;      // from the lowest run
  std::optional<Example> costliest;  // of a hitch; the lowest run among equals
  Duration amount{};                 // the greatest of all its runs

  const Example& example() const { return costliest ? *costliest : first.value(); }
};

// What any number of runs come to, in memory that does not grow with their number. The order of adding
// changes nothing.
struct Tally {
  Statistics statistics;
  std::map<FindingIdentity, FindingGroup> findings;
  std::optional<RunRecord> first_run;
  Extremes extremes;  // of a climb

  void add(Tally other);
};

// Tallies runs that come in rising order, a batch at a time. A batch holds only the examples that improve
// on those of earlier batches, so the batches are small and still add up to the whole.
class Tallier {
 public:
  explicit Tallier(const World& world) : world_(world) {}

  // `origin` gives the index and the seed. True if the run gave a new example.
  bool add(const RunOutcome& outcome, const RunRecord& origin);
  Tally& batch() { return batch_; }
  Tally take_batch();

 private:
  const World& world_;
  Tally batch_;
  std::map<FindingIdentity, Duration> known_costs_;
  bool started_ = false;
};

}  // namespace levelsim
