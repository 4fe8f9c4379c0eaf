#include "sim/app/output/offered_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/app/output/event_feeds.h"
#include "sim/report/wording.h"
#include "sim/search/lane.h"

namespace levelsim {
namespace {

std::string run_name(const RunRecord& run) {
  if (run.index < 0) return "a saved replay";
  if (run.follows_seed) return fmt::format("seed {}", run.seed);
  return fmt::format("a run of {}", counted(run.steps, "step"));
}

bool has_finding(const ScenarioResult& result, FindingKind kind) {
  return std::ranges::any_of(
      result.findings, [kind](const FindingResult& finding) { return finding.found.finding.kind == kind; });
}

}  // namespace

std::size_t OfferedRuns::add(const ScenarioRunner& runner, const RunRecord& run) {
  const auto [place, is_new] = places_.try_emplace({&runner, run.seed, run.digest}, runs_.shown.size());
  if (is_new) {
    runs_.shown.push_back(
        {runner.scenario().setup, run_name(run), feed_from_tapes(runner, run.tapes, watchdog_), run.steps});
  }
  if (run.follows_seed && run.index >= 0) seeded_.emplace(run.seed, place->second);
  return place->second;
}

std::size_t OfferedRuns::add_first(const ScenarioRunner& runner, const RunRecord& run) {
  return first_.emplace(First{add(runner, run), &runner, run.seed}).place;
}

std::size_t OfferedRuns::add_log(std::shared_ptr<const Setup> setup, EventFeed feed) {
  runs_.shown.push_back({std::move(setup), "the log", std::move(feed)});
  return first_.emplace(First{runs_.shown.size() - 1, nullptr, 0}).place;
}

void OfferedRuns::add_example(const ScenarioRunner& runner, const Example& example) {
  examples_[{identity_of(example.finding), example.finding.message}] = add(runner, example.run);
}

void OfferedRuns::add_best_runs(const ScenarioRunner& runner, const Extremes& extremes) {
  for (const auto& [peak, best_run] : extremes.best_runs) {
    if (peak == Peak::lead) continue;  // when it is negative, it is a finding
    const bool is_memory = peak == Peak::memory;
    runs_.shown.push_back(
        {.setup = runner.scenario().setup,
         .name = fmt::format("the run with the {}", is_memory ? "peak memory" : "worst frame"),
         .feed = feed_from_tapes(runner, best_run.tapes, watchdog_),
         .steps = static_cast<std::int64_t>(best_run.tapes.draws()),
         .sights = {{is_memory ? "Peak memory" : "Worst frame", is_memory}}});
    has_summits_ = true;
  }
}

PageRuns OfferedRuns::take(const ScenarioResult& result, Shard shard) {
  link_findings(result);
  if (first_) {
    runs_.main = first_->place;
    runs_.shown[first_->place].sights.push_back({result.statistics.runs > 1 ? "First run" : "Whole run"});
    if (first_->runner != nullptr && result.statistics.runs > 1) add_seeded_runs(result, shard);
  }
  return std::exchange(*this, OfferedRuns(watchdog_)).runs_;
}

void OfferedRuns::link_findings(const ScenarioResult& result) {
  const bool is_alone = first_ && result.statistics.runs == 1 && result.saved_replays.empty();
  for (std::size_t i = 0; i < result.findings.size(); ++i) {
    const Finding& finding = result.findings[i].headline().finding;
    if (const auto example = examples_.find({identity_of(finding), finding.message});
        example != examples_.end()) {
      runs_.shown[example->second].findings.push_back(i);
    } else if (is_alone && finding.kind != FindingKind::unreached) {
      runs_.shown[first_->place].findings.push_back(i);
    }
  }
}

// Runs that the campaign played too, and that a seed is enough to repeat.
void OfferedRuns::add_seeded_runs(const ScenarioResult& result, Shard shard) {
  if (result.exploration || has_summits_ || has_finding(result, FindingKind::driver_hang)) return;
  const ScenarioRunner& runner = *first_->runner;
  if (const auto& worst = result.statistics.worst_frame;
      worst && (!result.steered || worst->seed - result.first_seed < first_steered_run)) {
    const auto [place, is_new] = seeded_.try_emplace(worst->seed, runs_.shown.size());
    if (is_new) {
      runs_.shown.push_back({runner.scenario().setup, fmt::format("seed {}", worst->seed),
                             feed_from_seed(runner, worst->seed, watchdog_),
                             runs_.shown[first_->place].steps});
    }
    runs_.shown[place->second].sights.push_back({"Worst frame"});
  }

  if (!has_finding(result, FindingKind::hitch) && !has_finding(result, FindingKind::late_scene)) return;
  // A shard has every so many of the lanes.
  for (std::int64_t run = 1; run < result.statistics.runs && (run + 1) * shard.count <= lane_count; ++run) {
    const std::uint64_t seed = first_->seed + static_cast<std::uint64_t>(run * shard.count);
    if (!seeded_.contains(seed)) runs_.for_heat.push_back(feed_from_seed(runner, seed, watchdog_));
  }
}

}  // namespace levelsim
