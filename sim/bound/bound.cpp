#include "sim/bound/bound.h"

#include <fmt/format.h>

#include "sim/bound/sweeps.h"

namespace levelsim {
namespace bound {
namespace {

// In its own space a player tests each volume once for each of its scenes. Any of them may be enabled.
Bill every_frame(const Setup& setup, const Conduct& conduct) {
  Table<SpaceId, std::int64_t> links(setup.world.spaces.size());
  for (const Volume& volume : setup.world.volumes)
    links[volume.space] += volume.preview_only ? 0 : std::ssize(volume.scenes);
  const std::int64_t tests = conduct.players * *std::max_element(links.begin(), links.end());
  const FrameSpec& frame = setup.platform.frame;
  return Bill(WorkKind::base, frame.base + std::min(frame.spread, frame.base)) +
         Bill(WorkKind::volume_tests, times(tests, setup.platform.costs.volume_test));
}

// What lies outside every allowance, if all that may be in memory became active in one frame.
Bill extras(const Costs& costs, const Situation& situation) {
  Counts all;
  for (const Role& role : situation.roles) all = all + role.scene->counts;
  Bill upkeep(WorkKind::base, times(all.colliders, costs.collider_upkeep));
  upkeep.add(WorkKind::base, times(all.bodies, costs.body_upkeep));
  const double crowding =
      costs.doubles_at == 0 ? 0 : static_cast<double>(all.objects) / static_cast<double>(costs.doubles_at);
  return Bill(WorkKind::base, times_rounded_up(1 + crowding, upkeep.total())) +
         Bill(WorkKind::objects, costs.slice + times(costs.regrown(0, all.objects), costs.regrow));
}

Duration longest_frame(const FrameSpec& frame, Duration cost) {
  const Duration budget = frame.budget();
  return frame.vsync ? (cost / budget + 1) * budget : std::max(cost, budget);
}

struct Dearest {
  Bill bill;
  std::string situation;
  Duration with_boot{};
};

Dearest find_dearest(const Setup& setup, const Conduct& conduct, const std::optional<Window>& window) {
  const Sweeps sweeps(setup, conduct);
  const Bill always = every_frame(setup, conduct);
  Dearest dearest;
  for_each_situation(setup, find_demands(setup, conduct), [&](const Situation& situation) {
    const Bill bill =
        always + extras(setup.platform.costs, situation) + sweeps.price_dearest(situation, window);
    dearest.with_boot = std::max(dearest.with_boot, bill.total());
    if (situation.kind == Situation::Kind::boot) return;
    if (dearest.situation.empty() || dearest.bill < bill) {
      dearest.bill = bill;
      dearest.situation = describe(situation, setup.world);
    }
  });
  return dearest;
}

// Shorter frames let fewer reads end in one, which makes frames shorter. Each round is a bound already.
Dearest narrow_down(const Setup& setup, const Conduct& conduct) {
  constexpr int most_rounds = 4;
  Dearest dearest = find_dearest(setup, conduct, std::nullopt);
  if (setup.platform.costs.load == 0s || conduct.faults[Fault::fast_disk]) return dearest;
  std::optional<Window> window;
  for (int round = 0; round < most_rounds; ++round) {
    const Duration longest = longest_frame(setup.platform.frame, dearest.with_boot);
    if (window && window->length == longest) break;
    window = window_of(setup, find_demands(setup, conduct), longest);
    dearest = find_dearest(setup, conduct, window);
  }
  return dearest;
}

std::string why_unbounded(const Setup& setup, const Conduct& conduct) {
  if (conduct.faults[Fault::frame_spike])
    return "injected frame spikes cost what the fault draws, not what the world says";
  if (!conduct.faults[Fault::disk_stall]) return {};
  const Table<SceneId, Demand> demands = find_demands(setup, conduct);
  for (const SceneId scene : demands.ids()) {
    if (demands[scene].wanted && demands[scene].blocking && !setup.world.scenes[scene].persistent) {
      return fmt::format(
          "a blocking read of '{}' holds the frame for as long as an injected disk stall lasts",
          setup.world.scenes[scene].name);
    }
  }
  return {};
}

std::vector<std::string> list_assumptions(const Setup& setup, const Conduct& conduct,
                                          const FrameBound& bound) {
  std::vector<std::string> sentences{
      "The built-in manager is the driver, and frames of the boot phase do not count."};
  if (!conduct.holds_scenes) sentences.emplace_back("The scenario holds no scenes by sim:need.");
  if (bound.parts[WorkKind::volume_tests] > 0s) {
    sentences.push_back(
        fmt::format("At most {} in the game at once.",
                    conduct.players == 1 ? "one player is" : fmt::format("{} players are", conduct.players)));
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
}  // namespace bound

FrameBound bound_frame_cost(const Setup& setup, const Conduct& conduct) {
  FrameBound result{.reason = bound::why_unbounded(setup, conduct)};
  if (!result.reason.empty()) return result;
  const bound::Dearest dearest = bound::narrow_down(setup, conduct);
  result.cost = dearest.bill.total();
  result.parts = dearest.bill.parts();
  result.situation = dearest.situation;
  result.assumptions = bound::list_assumptions(setup, conduct, result);
  return result;
}

}  // namespace levelsim
