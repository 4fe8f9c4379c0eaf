#include "sim/analysis/bound/frame.h"

#include "sim/analysis/bound/allowance.h"

namespace levelsim::analysis {
namespace {

using Mode = Slicing::Mode;

std::int64_t most_active_objects(const Situation& situation) {
  std::int64_t objects = 0;
  for (const SceneActivity& activity : situation.activities)
    objects += activity.demand.active ? activity.scene->counts.objects : 0;
  return objects;
}

WorkCost spend(const Allowance& allowance) {
  if (allowance.scenes.empty()) return {};
  return allowance.rule.mode == Mode::budget ? spend_budget(allowance) : spend_count(allowance);
}

// Prices each scene at the costliest thing that it can do outside the allowances, and then the allowances.
class FramePricer {
 public:
  // With `limits_resets`, resets are priced for the whole frame by flow.reset_per_frame, not scene by scene.
  FramePricer(const Setup& setup, const ScenarioTraits& traits, const Situation& situation,
              const FrameExtras& extras, bool limits_resets)
      : setup_(setup),
        traits_(traits),
        limits_resets_(limits_resets),
        world_(setup.world),
        streaming_(setup.world.streaming),
        situation_(situation),
        extras_(extras),
        prices_(setup.platform.costs, most_active_objects(situation)),
        stalls_(std::ranges::any_of(situation.activities, stalls)) {}

  WorkCost price() {
    for (const SceneActivity& activity : situation_.activities) {
      if (!activity.gone) add_scene(activity);
    }
    sum_.add(lone_group_);
    if (limits_resets_) sum_.add(limited_resets());
    sum_.add(WorkKind::load, gain_from_reads(setup_, endings_, extras_.window));
    if (stalls_) sum_.add(WorkKind::stall, longest_stall(setup_, situation_.activities));
    return sum_ + sliced_work();
  }

 private:
  const Slicing& teardown_rule() const {
    return streaming_.teardown ? *streaming_.teardown : streaming_.activation;
  }
  bool activates_in_slices(const SceneActivity& activity) const {
    return activity.activates && activity.scene->sliced && streaming_.activation.mode != Mode::all_at_once;
  }
  bool tears_down_in_slices(const SceneActivity& activity) const {
    return activity.tears_down && activity.scene->sliced && teardown_rule().mode != Mode::all_at_once;
  }

  WorkCost unsliced_activation(const SceneActivity& activity) {
    if (!activity.activates) return {};
    const Steps steps(world_, *activity.scene);
    if (activity.demand.blocking)
      return std::max(prices_.activation(activity.scene->counts), prices_.disabling(steps.disabled));
    if (activates_in_slices(activity)) return {};
    const WorkCost most =
        std::max(prices_.activation(steps.bulk), prices_.activation({.bodies = steps.bodies}));
    // Only one scene a frame gets a collider group, in place of its other work.
    const Duration group = prices_.activation({.colliders = steps.group}).total();
    if (group > most.total())
      lone_group_ = std::max(lone_group_, WorkCost(WorkKind::colliders, group - most.total()));
    return most;
  }

  bool is_in_restarted_level(const SceneActivity& activity) const {
    const LevelId around = world_.spaces[activity.scene->space].level;
    return around && (!situation_.current || situation_.current == around || activity.demand.shared);
  }

  // A restart resets all of the current level, or in the open world each scene that can have been played. A
  // restore resets those that have begun to activate, anywhere and at any time.
  WorkCost resets(const SceneActivity& activity, bool has_begun) const {
    if (hides_level_changes(world_)) return {};
    const bool restarts = traits_.restarts && situation_.kind == Situation::Kind::play;
    const bool can_have_history = activity.demand.active || !world_.objects.empty();
    const Duration each = times(activity.scene->counts.objects, prices_.each().reset);
    WorkCost cost;
    if (restarts && (is_in_restarted_level(activity) || (!situation_.current && can_have_history)))
      cost.add(WorkKind::reset, each);
    if (traits_.restores && has_begun) cost.add(WorkKind::restore, each);
    return cost;
  }

  WorkCost own_resets(const SceneActivity& activity, bool has_begun) const {
    return limits_resets_ ? WorkCost{} : resets(activity, has_begun);
  }

  // Restarts and restores share the limit, which one scene may exceed alone. A scene that is merely loaded
  // when its level restarts does not count towards it.
  WorkCost limited_resets() const {
    WorkCost counted, uncounted;
    std::int64_t most_objects = world_.flow.reset_per_frame;
    for (const SceneActivity& activity : situation_.activities) {
      const Scene& scene = *activity.scene;
      const bool is_up = scene.persistent || (scene.level && activity.demand.only_with);
      counted.add(resets(activity, activity.demand.active));
      if (!is_up && is_in_restarted_level(activity)) uncounted.add(resets(activity, false));
      most_objects = std::max(most_objects, scene.counts.objects);
    }
    return counted.within(times(most_objects, prices_.each().reset)) + uncounted;
  }

  void add_scene(const SceneActivity& activity) {
    const std::int64_t objects = activity.scene->counts.objects;
    if (extras_.sweep) sum_.add(WorkKind::sweep, times(objects, prices_.each().sweep));
    const WorkCost up = unsliced_activation(activity);
    const WorkCost down =
        activity.tears_down && !tears_down_in_slices(activity) ? prices_.teardown(objects) : WorkCost{};
    const WorkCost staying = std::max(up, down) + own_resets(activity, activity.demand.active);
    const WorkCost arriving =
        up + own_resets(activity, false) + WorkCost(WorkKind::load, times(objects, prices_.each().load));
    const EngineRules& engine = world_.engine;
    const bool forced =
        stalls(activity) || (stalls_ && (engine.single_queue || engine.blocking_waits_for_all));
    const bool gains = activity.loads && staying < arriving;
    sum_.add(gains && forced ? arriving : staying);
    if (gains && !forced) endings_.push_back({activity.scene, arriving.total() - staying.total()});
  }

  WorkCost spend_on(std::span<const SceneActivity> activities, const std::vector<Steps>& competitors) const {
    Allowance up{world_, prices_, streaming_.activation, {}, competitors},
        down{world_, prices_, teardown_rule()};
    for (const SceneActivity& activity : activities) {
      // A scene that may block has been charged for all of its activation.
      const bool activates = activates_in_slices(activity) && !activity.demand.blocking,
                 tears_down = tears_down_in_slices(activity);
      const bool shares = tears_down && !streaming_.teardown;
      const Steps steps(world_, *activity.scene);
      const std::int64_t objects = activity.scene->counts.objects;
      if (activates || shares)
        up.scenes.push_back({steps, objects, activates, shares, activity.demand.dormant});
      if (tears_down && !shares) down.scenes.push_back({steps, objects, false, true, false});
    }
    return activities.size() == 1 ? std::max(spend(up), spend(down)) : spend(up) + spend(down);
  }

  WorkCost sliced_work() const {
    std::vector<SceneActivity> movers;
    std::vector<Steps> competitors;
    for (const SceneActivity& activity : situation_.activities) {
      if (!activity.gone && (activates_in_slices(activity) || tears_down_in_slices(activity)))
        movers.push_back(activity);
      if (activates_in_slices(activity) && situation_.self_contained)
        competitors.emplace_back(world_, *activity.scene);
    }
    return spend_on(movers, competitors);
  }

  const Setup& setup_;
  const ScenarioTraits& traits_;
  bool limits_resets_;
  const World& world_;
  const StreamingSettings& streaming_;
  const Situation& situation_;
  const FrameExtras& extras_;
  Prices prices_;
  bool stalls_;
  WorkCost sum_, lone_group_;
  std::vector<EndingRead> endings_;
};

bool can_reach_memory_pressure(const Setup& setup, const ScenarioTraits& traits) {
  const std::optional<double>& pressure = setup.world.streaming.sweep.pressure;
  if (!pressure || !setup.platform.memory) return false;
  Bytes all;
  for (const Scene& scene : setup.world.scenes) all += scene.memory;
  for (const Asset& asset : setup.world.assets) all += asset.memory;
  return traits.faults[Fault::memory_pressure] ||
         static_cast<double>(all.count) >= *pressure * static_cast<double>(setup.platform.memory->count);
}

// The most that loading, activation, teardown, resets and a sweep can cost in one frame of a situation.
WorkCost price_frame(const Setup& setup, const ScenarioTraits& traits, const Situation& situation,
                     const FrameExtras& extras) {
  const WorkCost unlimited = FramePricer(setup, traits, situation, extras, false).price();
  if (setup.world.flow.reset_per_frame == 0) return unlimited;
  return std::min(unlimited, FramePricer(setup, traits, situation, extras, true).price());
}

}  // namespace

SituationPricer::SituationPricer(const Setup& setup, const ScenarioTraits& traits)
    : setup_(setup), traits_(traits) {
  if (setup.platform.costs.sweep == 0s) return;
  using Garbage = EngineRules::Garbage;
  const World& world = setup.world;
  const SweepPolicy& policy = world.streaming.sweep;
  const bool unloads = !world.streaming.load_everything;
  const bool garbage = world.engine.garbage == Garbage::scenes ||
                       (world.engine.garbage == Garbage::assets && !world.assets.empty());
  after_unload_ = unloads && policy.after_unload;
  when_quiet_ = unloads && garbage && policy.quiet;
  at_any_time_ = policy.every || (when_quiet_ && *policy.quiet == 0s) ||
                 (garbage && can_reach_memory_pressure(setup, traits));
}

// The scene whose unload called for the sweep is gone, unless a stall has brought it back.
WorkCost SituationPricer::price_after_unload(const Situation& situation, const FrameExtras& extras) const {
  constexpr std::ptrdiff_t most_to_try = 64;
  const auto can_go = [](const SceneActivity& activity) {
    return activity.tears_down || (activity.loads && !activity.activates);
  };
  const std::ptrdiff_t count = std::ranges::count_if(situation.activities, can_go);
  if (count == 0) return {};
  if (count > most_to_try || std::ranges::any_of(situation.activities, stalls))
    return price_frame(setup_, traits_, situation, extras);
  WorkCost costliest;
  for (std::size_t gone = 0; gone < situation.activities.size(); ++gone) {
    if (!can_go(situation.activities[gone])) continue;
    Situation after = situation;
    after.activities[gone].gone = true;
    costliest = std::max(costliest, price_frame(setup_, traits_, after, extras));
  }
  return costliest;
}

WorkCost SituationPricer::price_costliest(const Situation& situation,
                                          const std::optional<Window>& window) const {
  WorkCost costliest = price_frame(setup_, traits_, situation, {at_any_time_, window});
  if (at_any_time_) return costliest;
  if (after_unload_) costliest = std::max(costliest, price_after_unload(situation, {true, window}));
  if (when_quiet_) {
    Situation quiet = situation;
    for (SceneActivity& activity : quiet.activities)
      activity.loads = activity.activates = activity.tears_down = false;
    costliest = std::max(costliest, price_frame(setup_, traits_, quiet, {true, window}));
  }
  return costliest;
}

}  // namespace levelsim::analysis
