#include "sim/analysis/bound/bound.h"

#include <fmt/format.h>

#include "sim/analysis/bound/frame.h"

namespace levelsim {
namespace analysis {
namespace {

// In its own space a player tests each volume once for each of its scenes. Any of them may be enabled.
WorkCost every_frame(const Setup& setup, const ScenarioTraits& traits) {
  Table<SpaceId, std::int64_t> links(setup.world.spaces.size());
  for (const Volume& volume : setup.world.volumes)
    links[volume.space] += volume.preview_only ? 0 : std::ssize(volume.scenes);
  const std::int64_t tests = traits.players * *std::max_element(links.begin(), links.end());
  const FrameSpec& frame = setup.platform.frame;
  return WorkCost(WorkKind::base, frame.base + std::min(frame.spread, frame.base)) +
         WorkCost(WorkKind::volume_tests, times(tests, setup.platform.costs.volume_test));
}

// What lies outside every allowance, if all that may be in memory became active in one frame.
WorkCost upkeep_and_regrowth(const Costs& costs, const Situation& situation) {
  Counts all;
  for (const SceneActivity& activity : situation.activities) all = all + activity.scene->counts;
  WorkCost upkeep(WorkKind::base, times(all.colliders, costs.collider_upkeep));
  upkeep.add(WorkKind::base, times(all.bodies, costs.body_upkeep));
  const double crowding =
      costs.doubles_at == 0 ? 0 : static_cast<double>(all.objects) / static_cast<double>(costs.doubles_at);
  return WorkCost(WorkKind::base, times_rounded_up(1 + crowding, upkeep.total())) +
         WorkCost(WorkKind::objects, costs.slice + times(costs.regrown(0, all.objects), costs.regrow));
}

Duration longest_frame(const FrameSpec& frame, Duration cost) {
  const Duration budget = frame.budget();
  return frame.vsync ? (cost / budget + 1) * budget : std::max(cost, budget);
}

struct CostliestFrame {
  WorkCost work_cost;
  std::string situation;
  Duration with_boot{};
};

CostliestFrame find_costliest(const Setup& setup, const ScenarioTraits& traits,
                              const std::optional<Window>& window) {
  const SituationPricer pricer(setup, traits);
  const WorkCost always = every_frame(setup, traits);
  CostliestFrame costliest;
  for_each_situation(setup, traits, find_demands(setup, traits), [&](const Situation& situation) {
    const WorkCost work_cost = always + upkeep_and_regrowth(setup.platform.costs, situation) +
                               pricer.price_costliest(situation, window);
    costliest.with_boot = std::max(costliest.with_boot, work_cost.total());
    if (situation.kind == Situation::Kind::boot) return;
    if (costliest.situation.empty() || costliest.work_cost < work_cost) {
      costliest.work_cost = work_cost;
      costliest.situation = describe(situation, setup.world);
    }
  });
  return costliest;
}

// Shorter frames let fewer reads end in one, which makes frames shorter. Each round is a bound already.
CostliestFrame narrow_down(const Setup& setup, const ScenarioTraits& traits) {
  constexpr int most_rounds = 4;
  CostliestFrame costliest = find_costliest(setup, traits, std::nullopt);
  if (setup.platform.costs.load == 0s || traits.faults[Fault::fast_disk]) return costliest;
  // The last frame behind a loading screen may be of any length.
  if (setup.world.flow.loading_screen) return costliest;
  std::optional<Window> window;
  for (int round = 0; round < most_rounds; ++round) {
    const Duration longest = longest_frame(setup.platform.frame, costliest.with_boot);
    if (window && window->length == longest) break;
    window = window_of(setup, find_demands(setup, traits), longest);
    costliest = find_costliest(setup, traits, window);
  }
  return costliest;
}

std::string why_unbounded(const Setup& setup, const ScenarioTraits& traits) {
  if (traits.faults[Fault::frame_spike])
    return "injected frame spikes cost what the fault draws, not what the world says";
  if (!traits.faults[Fault::disk_stall]) return {};
  const Table<SceneId, Demand> demands = find_demands(setup, traits);
  for (const SceneId scene : demands.ids()) {
    if (demands[scene].wanted && demands[scene].blocking && !setup.world.scenes[scene].persistent) {
      return fmt::format(
          "a blocking read of '{}' holds the frame for as long as an injected disk stall lasts",
          setup.world.scenes[scene].name);
    }
  }
  return {};
}

std::vector<std::string> list_assumptions(const Setup& setup, const ScenarioTraits& traits,
                                          const FrameBound& bound) {
  std::vector<std::string> sentences{
      fmt::format("The built-in manager is the driver, and frames of the boot phase{} do not count.",
                  setup.world.flow.loading_screen ? " or behind the loading screen" : "")};
  if (!traits.holds_scenes) sentences.emplace_back("The scenario holds no scenes by sim:need.");
  std::vector<std::string_view> never_done;
  if (!traits.moves) never_done.emplace_back("moves a player");
  if (!traits.restarts) never_done.emplace_back("restarts");
  if (!traits.restores) never_done.emplace_back("loads a save");
  if (!traits.transitions && !setup.world.levels.empty()) never_done.emplace_back("changes level");
  if (!never_done.empty())
    sentences.push_back(fmt::format("The game never {}.", fmt::join(never_done, ", never ")));
  if (bound.parts[WorkKind::volume_tests] > 0s) {
    sentences.push_back(
        fmt::format("At most {} in the game at once.",
                    traits.players == 1 ? "one player is" : fmt::format("{} players are", traits.players)));
  }
  std::vector<std::string_view> assumed;
  for (const WorkKind kind : all_of<WorkKind>()) {
    if (setup.platform.assumed[kind] && bound.parts[kind] > 0s) assumed.push_back(name_of(kind));
  }
  if (!assumed.empty())
    sentences.push_back(fmt::format("The preset's figures are right for: {}.", fmt::join(assumed, ", ")));
  return sentences;
}

}  // namespace
}  // namespace analysis

ScenarioTraits traits_of_roaming(const std::vector<RoamAction>& actions) {
  if (actions.empty()) return {};
  const auto has = [&](RoamAction action) { return std::ranges::count(actions, action) > 0; };
  // The actions up to `carry` take a player somewhere, and `look` and `door` change what it asks for. Roaming
  // restores as a part of `save`.
  return {.moves = std::ranges::min(actions) <= RoamAction::carry || has(RoamAction::look) ||
                   has(RoamAction::door),
          .restarts = has(RoamAction::restart),
          .restores = has(RoamAction::save),
          .transitions = has(RoamAction::transition)};
}

FrameBound bound_frame_cost(const Setup& setup, const ScenarioTraits& traits) {
  FrameBound result{.reason = analysis::why_unbounded(setup, traits)};
  if (!result.reason.empty()) return result;
  const analysis::CostliestFrame costliest = analysis::narrow_down(setup, traits);
  result.cost = costliest.work_cost.total();
  result.parts = costliest.work_cost.parts();
  result.situation = costliest.situation;
  result.assumptions = analysis::list_assumptions(setup, traits, result);
  return result;
}

}  // namespace levelsim
