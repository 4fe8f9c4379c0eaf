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

std::size_t OfferedRuns::add(const ScenarioRunner& runner, const RunRecord& run, bool is_shrunk) {
  const auto [place, is_new] = places_.try_emplace({&runner, run.seed, run.digest}, runs_.shown.size());
  if (is_new) {
    runs_.shown.push_back({.setup = runner.scenario().setup,
                           .name = run_name(run),
                           .feed = feed_from_tapes(runner, run.tapes, watchdog_),
                           .steps = run.steps,
                           .is_of_campaign = false});
  }
  if (is_shrunk || run.index < 0) return place->second;
  runs_.shown[place->second].is_of_campaign = true;
  if (run.follows_seed) seeded_.emplace(run.seed, place->second);
  return place->second;
}

std::size_t OfferedRuns::add_first(const ScenarioRunner& runner, const RunRecord& run) {
  return first_.emplace(First{add(runner, run), &runner, run.seed}).place;
}

std::size_t OfferedRuns::add_log(std::shared_ptr<const Setup> setup, EventFeed feed) {
  runs_.shown.push_back({std::move(setup), "the log", std::move(feed)});
  return first_.emplace(First{runs_.shown.size() - 1, nullptr, 0}).place;
}

void OfferedRuns::add_example(const ScenarioRunner& runner, const Example& example, bool is_shrunk) {
  // Shrinking may leave a finding's message as it was. The headline is then the shrunk run, unless it is a
  // hitch.
  const std::size_t place = add(runner, example.run, is_shrunk);
  std::size_t& known =
      examples_.try_emplace({identity_of(example.finding), example.finding.message}, place).first->second;
  if (is_shrunk != (example.finding.kind == FindingKind::hitch)) known = place;
}

void OfferedRuns::add_worst_run(const ScenarioRunner& runner, Peak peak, const RunRecord& run) {
  if (peak == Peak::lead) return;  // when it is negative, it is a finding
  const std::size_t place = add(runner, run, /*is_shrunk=*/true);
  if (peak == Peak::frame) shortened_frame_ = place;
  if (peak == Peak::memory) runs_.shown[place].sights.push_back({"Peak memory", PageRun::Focus::memory});
}

PageRuns OfferedRuns::take(const ScenarioResult& result, Shard shard) {
  link_findings(result);
  if (first_) {
    runs_.main = first_->place;
    runs_.shown[first_->place].sights.push_back({result.statistics.runs > 1 ? "First run" : "Whole run"});
    add_worst_frame(result);
    add_runs_for_heat(result, shard);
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

// The worst of all machines. `worst` searches the host's frames, so its saved run may be another.
void OfferedRuns::add_worst_frame(const ScenarioResult& result) {
  const WorstFrame* worst = result.statistics.worst_frame ? &*result.statistics.worst_frame : nullptr;
  std::string machine;
  for (const auto& [name, remote] : result.statistics.machines) {
    if (!remote.worst_frame || (worst != nullptr && remote.worst_cost() <= worst->cost)) continue;
    worst = &*remote.worst_frame;
    machine = name;
  }
  const bool needs_run = worst != nullptr && (!shortened_frame_ || !machine.empty());
  if (const auto place = needs_run ? run_with(*worst, machine, result) : std::nullopt)
    runs_.shown[*place].sights.push_back({"Worst frame", PageRun::Focus::frame});
  if (shortened_frame_) {
    runs_.shown[*shortened_frame_].sights.push_back(
        {machine.empty() ? "Worst frame" : "Host's worst frame", PageRun::Focus::host_frame});
  }
}

// The only run, a hitch's, or the one that a seed is enough to repeat.
std::optional<std::size_t> OfferedRuns::run_with(const WorstFrame& frame, const std::string& machine,
                                                 const ScenarioResult& result) {
  if (result.statistics.runs == 1) return first_->place;
  for (const FindingResult& each : result.findings) {
    const Finding& finding = each.found.finding;
    if (finding.kind != FindingKind::hitch || finding.peer != machine || finding.amount != frame.cost)
      continue;
    if (const auto example = examples_.find({identity_of(finding), finding.message});
        example != examples_.end())
      return example->second;
  }
  if (!can_play_seeds(result) || (result.steered && frame.seed - result.first_seed >= first_steered_run))
    return std::nullopt;
  const auto [place, is_new] = seeded_.try_emplace(frame.seed, runs_.shown.size());
  if (is_new) {
    const ScenarioRunner& runner = *first_->runner;
    runs_.shown.push_back({runner.scenario().setup, fmt::format("seed {}", frame.seed),
                           feed_from_seed(runner, frame.seed, watchdog_), runs_.shown[first_->place].steps});
  }
  return place->second;
}

// Whether the campaign played plain seeds, and it is safe to play them again.
bool OfferedRuns::can_play_seeds(const ScenarioResult& result) const {
  return first_->runner != nullptr && !result.exploration && !result.worst &&
         !has_finding(result, FindingKind::driver_hang);
}

// The runs in which findings that have been shrunk were found, and the campaign's first seeds. A real game
// has no heat map.
void OfferedRuns::add_runs_for_heat(const ScenarioResult& result, Shard shard) {
  const bool has_heat =
      has_finding(result, FindingKind::hitch) || has_finding(result, FindingKind::late_scene);
  if (!has_heat || result.statistics.game) return;
  for (const PageRun& run : runs_.shown) {
    if (run.is_of_campaign && run.findings.empty() && run.sights.empty()) runs_.for_heat.push_back(run.feed);
  }
  if (!can_play_seeds(result)) return;
  const ScenarioRunner& runner = *first_->runner;
  // A shard has every so many of the lanes.
  for (std::int64_t run = 1; run < result.statistics.runs && (run + 1) * shard.count <= lane_count; ++run) {
    const std::uint64_t seed = first_->seed + static_cast<std::uint64_t>(run * shard.count);
    if (!seeded_.contains(seed)) runs_.for_heat.push_back(feed_from_seed(runner, seed, watchdog_));
  }
}

}  // namespace levelsim
