#pragma once

#include <map>

#include "sim/report/page/page.h"
#include "sim/search/scenario_runner.h"
#include "sim/search/tally.h"

namespace levelsim {

// The runs of one scenario that its reports may draw. Every runner must outlive what comes of this.
class OfferedRuns {
 public:
  explicit OfferedRuns(Duration watchdog) : watchdog_(watchdog) {}

  // Each returns the run's place among `take`'s shown runs, which is the same however often it is offered.
  std::size_t add(const ScenarioRunner& runner, const RunRecord& run);
  std::size_t add_first(const ScenarioRunner& runner, const RunRecord& run);
  std::size_t add_log(std::shared_ptr<const Setup> setup, EventFeed feed);

  void add_example(const ScenarioRunner& runner, const Example& example);
  void add_best_runs(const ScenarioRunner& runner, const Extremes& extremes);

  // Gives each of the result's findings the run of its headline, and starts afresh.
  PageRuns take(const ScenarioResult& result, Shard shard);

 private:
  struct First {
    std::size_t place;
    const ScenarioRunner* runner;  // null for a log
    std::uint64_t seed;
  };

  void link_findings(const ScenarioResult& result);
  void add_seeded_runs(const ScenarioResult& result, Shard shard);

  Duration watchdog_;
  PageRuns runs_;
  std::optional<First> first_;
  bool has_summits_ = false;
  std::map<std::tuple<const ScenarioRunner*, std::uint64_t, std::uint64_t>, std::size_t>
      places_;                                                               // by seed, digest
  std::map<std::pair<FindingIdentity, std::string>, std::size_t> examples_;  // by message
  std::map<std::uint64_t, std::size_t> seeded_;  // the runs that follow from their seed
};

}  // namespace levelsim
