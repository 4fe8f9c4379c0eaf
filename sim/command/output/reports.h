#pragma once

#include "sim/command/options.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/report/coverage_text.h"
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
  void add(ScenarioResult result);

  // How good a candidate for --events a run is.
  enum class Interest : std::uint8_t { first_run, expected_finding, failure };
  // The first run offered of the highest interest is the one. The runner must last until `finish`.
  void offer_events(Interest interest, const ScenarioRunner& runner, const RunRecord& run);

  // Writes the files and the closing line, and returns the exit status.
  int finish();

 private:
  struct EventsRun {
    Interest interest;
    const ScenarioRunner* runner;
    RunRecord run;
  };

  void write_events();

  OutputFiles files_;
  OutputFile *json_, *junit_, *events_;
  Console console_;
  std::size_t name_width_ = 0;
  CoverageDetail coverage_detail_ = CoverageDetail::none;
  Results results_;
  std::optional<EventsRun> events_run_;
};

}  // namespace levelsim
