#include "sim/bound/frame.h"

#include "sim/bound/allowance.h"

namespace levelsim::bound {
namespace {

using Mode = Slicing::Mode;

std::int64_t most_active_objects(const Situation& situation) {
  std::int64_t objects = 0;
  for (const Role& role : situation.roles) objects += role.demand.active ? role.scene->counts.objects : 0;
  return objects;
}

Bill spend(const Pool& pool) {
  if (pool.claims.empty()) return {};
  return pool.rule.mode == Mode::budget ? spend_budget(pool) : spend_count(pool);
}

// Prices each scene at the dearest thing that it can do outside the allowances, and then those.
class FramePricer {
 public:
  FramePricer(const Setup& setup, const Situation& situation, const Extras& extras)
      : setup_(setup),
        world_(setup.world),
        streaming_(setup.world.streaming),
        situation_(situation),
        extras_(extras),
        prices_(setup.platform.costs, most_active_objects(situation)),
        stalls_(std::ranges::any_of(situation.roles, stalls)) {}

  Bill price() {
    for (const Role& role : situation_.roles) {
      if (!role.gone) add_scene(role);
    }
    bill_.add(lone_group_);
    bill_.add(WorkKind::load, gain_from_reads(setup_, endings_, extras_.window));
    if (stalls_) bill_.add(WorkKind::stall, longest_stall(setup_, situation_.roles));
    return bill_ + rationed_work();
  }

 private:
  const Slicing& teardown_rule() const {
    return streaming_.teardown ? *streaming_.teardown : streaming_.activation;
  }
  bool rises_by_ration(const Role& role) const {
    return role.rises && role.scene->sliced && streaming_.activation.mode != Mode::all_at_once;
  }
  bool falls_by_ration(const Role& role) const {
    return role.falls && role.scene->sliced && teardown_rule().mode != Mode::all_at_once;
  }

  Bill unrationed_rise(const Role& role) {
    if (!role.rises) return {};
    const Steps steps(world_, *role.scene);
    if (role.demand.blocking)
      return std::max(prices_.activation(role.scene->counts), prices_.disabling(steps.disabled));
    if (rises_by_ration(role)) return {};
    const Bill most = std::max(prices_.activation(steps.bulk), prices_.activation({.bodies = steps.bodies}));
    // One scene at most has a collider group in place of that.
    const Duration group = prices_.activation({.colliders = steps.group}).total();
    if (group > most.total())
      lone_group_ = std::max(lone_group_, Bill(WorkKind::colliders, group - most.total()));
    return most;
  }

  // A restart resets the current level's space, or with none all that has been worked on. So does a
  // restore, anywhere and at any time. `worked_on` is false for a scene whose read has only just ended.
  Bill resets(const Role& role, bool worked_on) const {
    const bool in_play = situation_.kind == Situation::Kind::play;
    const LevelId around = world_.spaces[role.scene->space].level;
    const bool by_level = in_play && around && (!situation_.current || situation_.current == around);
    const bool restarted = by_level || (in_play && !situation_.current && worked_on);
    const std::int64_t count = (restarted ? 1 : 0) + (worked_on ? 1 : 0);
    return {WorkKind::reset, times(count * role.scene->counts.objects, prices_.each().reset)};
  }

  void add_scene(const Role& role) {
    const std::int64_t objects = role.scene->counts.objects;
    if (extras_.sweep) bill_.add(WorkKind::sweep, times(objects, prices_.each().sweep));
    const Bill up = unrationed_rise(role);
    const Bill down = role.falls && !falls_by_ration(role) ? prices_.teardown(objects) : Bill{};
    const Bill staying = std::max(up, down) + resets(role, role.demand.active);
    const Bill arriving =
        up + resets(role, false) + Bill(WorkKind::load, times(objects, prices_.each().load));
    const EngineRules& engine = world_.engine;
    const bool forced = stalls(role) || (stalls_ && (engine.single_queue || engine.blocking_waits_for_all));
    const bool gains = role.loads && staying < arriving;
    bill_.add(gains && forced ? arriving : staying);
    if (gains && !forced) endings_.push_back({role.scene, arriving.total() - staying.total()});
  }

  Bill spend_on(std::span<const Role> roles, const std::vector<Steps>& rivals) const {
    Pool up{world_, prices_, streaming_.activation, {}, rivals}, down{world_, prices_, teardown_rule()};
    for (const Role& role : roles) {
      // A scene that may block has been charged for all of its activation.
      const bool rises = rises_by_ration(role) && !role.demand.blocking, falls = falls_by_ration(role);
      const bool shares = falls && !streaming_.teardown;
      const Steps steps(world_, *role.scene);
      const std::int64_t objects = role.scene->counts.objects;
      if (rises || shares) up.claims.push_back({steps, objects, rises, shares, role.demand.dormant});
      if (falls && !shares) down.claims.push_back({steps, objects, false, true, false});
    }
    return roles.size() == 1 ? std::max(spend(up), spend(down)) : spend(up) + spend(down);
  }

  Bill rationed_work() const {
    std::vector<Role> movers;
    std::vector<Steps> rivals;
    for (const Role& role : situation_.roles) {
      if (!role.gone && (rises_by_ration(role) || falls_by_ration(role))) movers.push_back(role);
      if (rises_by_ration(role) && situation_.self_contained) rivals.emplace_back(world_, *role.scene);
    }
    return spend_on(movers, rivals);
  }

  const Setup& setup_;
  const World& world_;
  const StreamingSettings& streaming_;
  const Situation& situation_;
  const Extras& extras_;
  Prices prices_;
  bool stalls_;
  Bill bill_, lone_group_;
  std::vector<EndingRead> endings_;
};

}  // namespace

Bill price_frame(const Setup& setup, const Situation& situation, const Extras& extras) {
  return FramePricer(setup, situation, extras).price();
}

}  // namespace levelsim::bound
