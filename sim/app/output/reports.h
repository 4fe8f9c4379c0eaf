#pragma once

#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/event_feeds.h"
#include "sim/app/output/offered_runs.h"
#include "sim/app/output/output_files.h"
#include "sim/report/wording.h"
#include "sim/search/scenario_runner.h"
#include "sim/search/tally.h"

namespace levelsim {

// Collects a command's results: each goes to the terminal as it comes, and to the files at the end.
class Reports {
 public:
  // Refuses outputs that cannot be written.
  Reports(const PlayOptions& options, Shard shard);

  OutputFiles& files() { return files_; }
  // Keeps room for a scenario's name, so that the lines of the summary line up.
  void make_room_for(std::string_view name);
  void show_coverage(CoverageDetail detail) { coverage_detail_ = detail; }
  void note_unused_worlds(std::vector<std::string> paths) { results_.unused_worlds = std::move(paths); }
  void add(ScenarioResult result);

  // A scenario's runs are offered before it is added, and their runners must last until `finish`. Results
  // without any, such as merged ones, give a page without views.

  // How good a candidate for --events and --trace a run is.
  enum class Interest : std::uint8_t { first_run, expected_finding, failure };
  // The first run offered of the highest interest is the one.
  void offer_events(Interest interest, const ScenarioRunner& runner, const RunRecord& run);
  // The run that the page shows for a finding: as found, and again if it has been shrunk. A scenario of one
  // run needs none.
  void offer_example(const ScenarioRunner& runner, const Example& example, bool is_shrunk = false);
  void offer_worst_run(const ScenarioRunner& runner, Peak peak, const RunRecord& run);
  // For a run that no runner can repeat: tell the observer each of its events. It is empty if no output wants
  // them.
  EventObserver offer_log(std::shared_ptr<const Setup> setup);

  // Writes the files and the closing line, and returns the exit status.
  int finish();

 private:
  struct EventsRun {
    Interest interest;
    std::size_t scenario, place;  // among `runs_`
    bool may_stop_short = false;  // a foreign driver can crash or hang
  };

  bool wants_runs() const { return events_ != nullptr || trace_ != nullptr || html_ != nullptr; }
  Console console() const;  // a command may add outputs of its own at any time
  void say(std::string_view text) const;
  void write_events_and_trace();

  OutputFiles files_;
  OutputFile *json_, *junit_, *events_, *html_, *trace_, *markdown_;
  bool annotates_;
  std::size_t name_width_ = 0;
  CoverageDetail coverage_detail_ = CoverageDetail::none;
  Results results_;
  OfferedRuns offered_;         // of the scenario to come
  std::vector<PageRuns> runs_;  // of each that has been added
  std::deque<EventSpool> spools_;
  std::optional<EventsRun> events_run_;
};

}  // namespace levelsim
