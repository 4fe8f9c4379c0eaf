#include "sim/app/campaign/searches.h"

#include "sim/analysis/scenario_traits.h"
#include "sim/app/output/console.h"
#include "sim/app/replay/saved_run.h"
#include "sim/base/text.h"
#include "sim/report/wording.h"
#include "sim/search/climb/climb.h"

namespace levelsim {
namespace {

WorstResult with_bound(const ScenarioRunner& runner, const Tally& tally) {
  if (runner.scenario().game) return {.reason = "a real game's scripts may do anything"};
  if (runner.options().make_driver || runner.has_foreign_driver())
    return {.reason = "only the built-in manager's decisions are known"};
  if (!tally.statistics.machines.empty())
    return {.reason =
                "there are remote players, and only one machine can be bounded; the search tried the host's "
                "frames"};
  FrameBound bound =
      bound_frame_cost(*runner.scenario().setup, traits_of(runner.scenario(), runner.options(), tally));
  return {.bound = bound.cost,
          .reason = std::move(bound.reason),
          .bound_parts = bound.parts,
          .situation = std::move(bound.situation),
          .assumptions = std::move(bound.assumptions)};
}

// The moment and the scene that the story of a worst run is told around.
Finding focus_of(Peak peak, const ShortenedRun& best) {
  const Statistics& statistics = best.statistics;
  Finding focus{.at = best.at};
  if (peak == Peak::frame) {
    focus.message = "the worst frame, " + to_text(statistics.worst_cost()) + " at " + to_text(best.at);
    for (const NamedCause& cause : statistics.worst_frame.value().causes) {
      if (focus.subject.empty()) focus.subject = cause.scene;
    }
  } else if (peak == Peak::memory) {
    focus.message = "the peak memory, " + to_text(statistics.peak_memory) + " at " + to_text(best.at);
  } else {
    focus.message = "the closest call: " + lead_text(statistics.least_lead.value());
    focus.subject = statistics.least_lead->scene;
  }
  return focus;
}

}  // namespace

void plan_climb(CampaignPlan& plan, const Scenario& scenario) {
  plan.lanes = climb_lanes;
  plan.make_lane = [setup = scenario.setup](int /*lane*/) { return std::make_unique<ClimbLane>(*setup); };
}

WorstResult conclude_climb(const ScenarioRunner& runner, const Tally& tally, const PoolOptions& pool,
                           const Replay& blank, ReplayFolder& replays, Reports* reports) {
  WorstResult worst = with_bound(runner, tally);
  worst.frame = tally.statistics.worst_frame;

  ProgressLine progress;
  PoolOptions watched = pool;
  watched.on_tick = [&] { progress.show(runner.scenario().name + ": shortening the worst runs"); };
  Extremes extremes = tally.extremes;
  if (runner.scenario().game) extremes.best_runs.erase(Peak::memory);  // which is not known
  for (const auto& [peak, best] : shorten_best_runs(runner, extremes, watched)) {
    Replay replay = blank;
    replay.is_record = true;
    replay.finding = focus_of(peak, best);
    replay.run = best.run;
    const Story story = tell_stories(runner, {{.finding = replay.finding, .run = replay.run}}, pool).front();
    std::string& path = peak == Peak::frame    ? worst.frame_replay
                        : peak == Peak::memory ? worst.memory_replay
                                               : worst.lead_replay;
    path = replays.add(replay_stem(runner.scenario().name) + "-worst-" + std::string(name_of(peak)), replay,
                       story);
    if (reports != nullptr) reports->offer_worst_run(runner, peak, best.run);
    if (peak == Peak::frame) worst.frame = best.statistics.worst_frame;
  }
  return worst;
}

}  // namespace levelsim
