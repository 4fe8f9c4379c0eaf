#include "sim/command/output/reports.h"

#include "sim/command/commands.h"
#include "sim/model/event_log.h"
#include "sim/report/escape.h"
#include "sim/report/json.h"
#include "sim/report/junit.h"
#include "sim/report/terminal.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/interruption.h"
#include "sim/search/workers/pool.h"

namespace levelsim {
namespace {

void stream_events(const Runner& runner, const RunRecord& run, const OutputFile& file) {
  constexpr std::size_t batch_size = 1U << 16U;
  std::string batch;
  const auto observer = [&](const Event& event, const Names& names) {
    append_event_json(batch, event, runner.world(), names);
    if (batch.size() < batch_size) return;
    file.write(batch);
    batch.clear();
  };
  TapePlayer player(run.tapes);
  runner.run(player, {observer});
  file.write(batch);
}

}  // namespace

Reports::Reports(const PlayOptions& options, Shard shard)
    : json_(files_.add(options.json, "--json")),
      junit_(files_.add(options.junit, "--junit")),
      events_(files_.add(options.events, "--events")),
      console_(files_.uses_standard_output() ? Console::standard_error() : Console::standard_output()),
      results_{.shard = shard} {
  if (!options.save_dir.empty()) check_output_folder(options.save_dir, "--save-dir");
}

void Reports::make_room_for(std::string_view name) {
  name_width_ = std::max(name_width_, text_width(printable(name)));
}

void Reports::add(ScenarioResult result) {
  console_.say(scenario_summary(result, {console_.has_colour(), name_width_, coverage_detail_}));
  results_.scenarios.push_back(std::move(result));
}

void Reports::offer_events(Interest interest, const ScenarioRunner& runner, const RunRecord& run) {
  if (events_ != nullptr && (!events_run_ || interest > events_run_->interest))
    events_run_ = {interest, &runner, run};
}

void Reports::write_events() {
  events_->open();
  if (!events_run_) return;  // a shard with no run of its own
  const EventsRun& chosen = *events_run_;
  bool complete = false;
  const auto work = [&](Worker& worker) {
    stream_events(*chosen.runner, chosen.run, *events_);
    worker.send({});
  };
  // No watchdog: the run has ended before, and whoever reads a pipe may take their time.
  const auto failure = run_workers({.watchdog = std::nullopt, .quiet = true}, work,
                                   [&](std::string_view) { complete = true; });
  if (failure) raise_failure(*failure, "while writing the events of seed " + std::to_string(chosen.run.seed));
  if (complete) return;
  events_->discard();
  console_.say("interrupted before the events were written\n");
}

int Reports::finish() {
  if (events_ != nullptr) write_events();
  if (json_ != nullptr) json_->set_text(json_report(results_));
  if (junit_ != nullptr) junit_->set_text(junit_report(results_));
  files_.commit();
  console_.say(closing_summary(results_, {console_.has_colour()}));

  if (results_.status() == Status::failed) return exit_findings;
  constexpr int ended_by_signal = 128;  // as shells count
  return interruption() != 0 ? ended_by_signal + interruption() : exit_passed;
}

}  // namespace levelsim
