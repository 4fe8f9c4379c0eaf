#include "sim/app/output/reports.h"

#include <utility>

#include "sim/app/options.h"
#include "sim/base/escape.h"
#include "sim/model/event_log.h"
#include "sim/report/event_feed.h"
#include "sim/report/timeline/timeline.h"
#include "sim/report/writers.h"
#include "sim/search/workers/pool.h"

namespace levelsim {
namespace {

// A page may have hundreds of runs to play again, and whoever has interrupted will not wait for them.
void give_up_after_interruption(std::vector<PageRuns>& all) {
  const auto grace = std::make_shared<std::optional<std::chrono::steady_clock::time_point>>();
  const auto limit = [&grace](EventFeed& feed) {
    feed = [grace, whole = std::move(feed)](const EventObserver& observer) {
      const auto now = std::chrono::steady_clock::now();
      if (interruption() != 0 && !*grace) *grace = now + 1s;
      return *grace && now > **grace ? std::string("it was interrupted") : whole(observer);
    };
  };
  for (PageRuns& runs : all) {
    for (PageRun& run : runs.shown) limit(run.feed);
    for (EventFeed& feed : runs.for_heat) limit(feed);
  }
}

}  // namespace

Reports::Reports(const PlayOptions& options, Shard shard)
    : json_(files_.add(options.json, "--json")),
      junit_(files_.add(options.junit, "--junit")),
      events_(files_.add(options.events, "--events")),
      html_(files_.add(options.html, "--html")),
      trace_(files_.add(options.trace, "--trace")),
      markdown_(files_.add(options.markdown, "--markdown")),
      annotates_(options.annotations),
      results_{.shard = shard},
      offered_(options.watchdog_time()) {
  if (!options.save_dir.empty()) check_output_folder(options.save_dir, "--save-dir");
}

void Reports::make_room_for(std::string_view name) {
  name_width_ = std::max(name_width_, text_width(printable(name)));
}

Console Reports::console() const {
  return files_.uses_standard_output() ? Console::standard_error() : Console::standard_output();
}

void Reports::say(std::string_view text) const { console().say(without_workflow_commands(text)); }

void Reports::add(ScenarioResult result) {
  say(scenario_summary(result, {console().has_colour(), name_width_, coverage_detail_}));
  if (!result.error.empty())
    Console::standard_error().say(without_workflow_commands(printable_lines(result.error)) + "\n");
  runs_.push_back(offered_.take(result, results_.shard));
  results_.scenarios.push_back(std::move(result));
}

void Reports::offer_events(Interest interest, const ScenarioRunner& runner, const RunRecord& run) {
  const bool is_better = !events_run_ || interest > events_run_->interest,
             is_first = interest == Interest::first_run;
  if (!wants_runs() || (!is_better && (!is_first || html_ == nullptr))) return;
  const std::size_t place = is_first ? offered_.add_first(runner, run) : offered_.add(runner, run);
  if (is_better) events_run_ = {interest, runs_.size(), place, runner.has_foreign_driver()};
}

void Reports::offer_example(const ScenarioRunner& runner, const Example& example, bool is_shrunk) {
  if (html_ != nullptr || trace_ != nullptr) offered_.add_example(runner, example, is_shrunk);
}

void Reports::offer_worst_run(const ScenarioRunner& runner, Peak peak, const RunRecord& run) {
  if (html_ != nullptr) offered_.add_worst_run(runner, peak, run);
}

EventObserver Reports::offer_log(std::shared_ptr<const Setup> setup) {
  if (!wants_runs()) return {};
  EventSpool& spool = spools_.emplace_back();
  const std::size_t place = offered_.add_log(std::move(setup), spool.feed());
  if (!events_run_) events_run_ = {Interest::first_run, runs_.size(), place};
  return [&spool](const Event& event, const Names& names) { spool.add(event, names); };
}

void Reports::write_events_and_trace() {
  if (events_ != nullptr) events_->open();
  if (!events_run_) {  // merged results, or a shard with no run of its own
    if (trace_ != nullptr) trace_->set_text(trace_report({}, World(), {}));
    return;
  }
  const PageRun& run = runs_[events_run_->scenario].shown[events_run_->place];
  const World& world = run.setup->world;

  constexpr std::size_t batch_size = 1U << 16U;
  std::string batch;
  timeline::Recorder recorder(*run.setup);
  const std::string trouble = run.feed([&](const Event& event, const Names& names) {
    if (trace_ != nullptr) recorder.on(event, names);
    if (events_ != nullptr) append_event_json(batch, event, world, names);
    if (batch.size() >= batch_size) events_->write(std::exchange(batch, {}));
  });
  if (!trouble.empty() && interruption() != 0) {
    if (events_ != nullptr) events_->discard();
    return say("interrupted before the events were written\n");
  }
  if (!trouble.empty() && !events_run_->may_stop_short)
    throw std::runtime_error(trouble + "\n  while writing the events of " + run.name);
  if (!trouble.empty()) say("the events stop short of the run's end: " + printable(trouble) + "\n");
  if (events_ != nullptr) events_->write(batch);
  if (trace_ == nullptr) return;

  std::vector<Finding> findings;
  findings.reserve(run.findings.size());
  for (const std::size_t index : run.findings)
    findings.push_back(results_.scenarios[events_run_->scenario].findings[index].headline().finding);
  trace_->set_text(trace_report(recorder.take(), world, findings));
}

int Reports::finish() {
  if (events_ != nullptr || trace_ != nullptr) write_events_and_trace();
  if (json_ != nullptr) json_->set_text(json_report(results_));
  if (junit_ != nullptr) junit_->set_text(junit_report(results_));
  if (markdown_ != nullptr) markdown_->set_text(markdown_report(results_));
  if (html_ != nullptr) {
    give_up_after_interruption(runs_);
    html_->set_text(html_report(results_, runs_));
  }
  files_.commit();
  if (annotates_) console().say(annotations_report(results_));
  say(closing_summary(results_, {console().has_colour()}));

  if (results_.status() == Status::error) return exit_bad_input;
  if (results_.status() == Status::failed) return exit_findings;
  constexpr int ended_by_signal = 128;  // as shells count
  return interruption() != 0 ? ended_by_signal + interruption() : exit_passed;
}

}  // namespace levelsim
