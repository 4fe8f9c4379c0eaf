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
  std::size_t add(const ScenarioRunner& runner, const RunRecord& run, bool is_shrunk = false);
  std::size_t add_first(const ScenarioRunner& runner, const RunRecord& run);
  std::size_t add_log(std::shared_ptr<const Setup> setup, EventFeed feed);

  void add_example(const ScenarioRunner& runner, const Example& example, bool is_shrunk);
  // The short run that `worst` has saved for a peak.
  void add_worst_run(const ScenarioRunner& runner, Peak peak, const RunRecord& run);

  // Gives each of the result's findings the run of its headline, and starts afresh.
  PageRuns take(const ScenarioResult& result, Shard shard);

 private:
  struct First {
    std::size_t place;
    const ScenarioRunner* runner;  // null for a log
    std::uint64_t seed;
  };

  void link_findings(const ScenarioResult& result);
  void add_worst_frame(const ScenarioResult& result);
  std::optional<std::size_t> run_with(const WorstFrame& frame, const std::string& machine,
                                      const ScenarioResult& result);
  void add_runs_for_heat(const ScenarioResult& result, Shard shard);
  bool can_play_seeds(const ScenarioResult& result) const;

  Duration watchdog_;
  PageRuns runs_;
  std::optional<First> first_;
  std::optional<std::size_t> shortened_frame_;  // the run that `worst` has saved for the frame
  std::map<std::tuple<const ScenarioRunner*, std::uint64_t, std::uint64_t>, std::size_t>
      places_;                                                               // by seed, digest
  std::map<std::pair<FindingIdentity, std::string>, std::size_t> examples_;  // by message
  std::map<std::uint64_t, std::size_t> seeded_;  // the runs that follow from their seed
};

}  // namespace levelsim
