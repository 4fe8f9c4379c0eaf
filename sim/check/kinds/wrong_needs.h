#pragma once

#include "sim/check/check.h"
#include "sim/check/recount.h"

namespace levelsim::check {

// The needs that a driver reports for a player differ from a recount of the player's path.
class WrongNeeds : public Check {
 public:
  using Check::Check;

  void on(const Passage& passage) {
    if (enabled_)
      recount_.pass(passage,
                    [&](const Recount::Change& change) { apply(passage.who, change, passage.time); });
  }
  void on(const ev::Arriving& e) { relocate(e.who); }
  void on(const ev::Died& e) { relocate(e.who); }
  void on(const ev::Left& e) { relocate(e.who); }

  void on(const ev::Joined& e) { land(e.who); }
  void on(const ev::Arrived& e) { land(e.who); }
  void on(const ev::Placed& e) {
    for (const auto& [who, player] : run_state.players) {
      if (world.spaces[player.space].level == e.level) relocate(who);
    }
  }
  void on(const ev::VolumeSwitched& e) {
    if (!enabled_ || !recount_.enable(e.volume, e.enabled)) return;
    for (const auto& [who, player] : run_state.players) {
      if (!std::ranges::binary_search(player.inside(Layer::volumes), e.volume.index())) continue;
      recount_.pass_volume(e.volume, e.enabled ? 1 : -1, [this, viewer = who](const Recount::Change& change) {
        apply(viewer, change, now());
      });
    }
  }

  void on(const ev::Needed& e) {
    if (e.kind == Holder::Kind::player) hear(e.holder, e.scene, e.want);
  }
  void on(const ev::Released& e) {
    if (e.kind == Holder::Kind::player) hear(e.holder, e.scene, Want::none);
    const LevelId level = run_state.levels.current();
    if (e.kind == Holder::Kind::level && level && e.scene == world.levels[level].scene &&
        run_state.waits.phase() == Phase::transition_pre)
      is_reloading_ = true;
  }
  void on(const ev::PhaseBegan& e) { is_reloading_ = is_reloading_ && e.phase > Phase::ready; }

  void before(const ev::PowerCut& /*e*/) { judge_all(false); }
  void on(const ev::PowerCut& /*e*/) {
    needs_.clear();
    recount_.forget();
  }
  void on(const ev::Ended& e) { judge_all(e.how != Ending::outlasted); }
  void on(const LogStopped& /*log_signal*/) { judge_all(false); }
  void on(const NamesInUse& names_in_use) const {
    for (const auto& scene : needs_) {
      for (const Need& need : scene.value) names_in_use.keep(need.who);
    }
  }

 private:
  using Source = Recount::Change::Source;

  struct Mismatch {
    Time since;
    std::int64_t frame;  // the frame by which the driver could have known
    Want reported, expected;
  };

  // How many reasons there are for each want.
  struct Reasons : EnumMap<Want, int> {
    Want greatest() const {
      const auto has = [this](Want want) { return (*this)[want] > 0; };
      return has(Want::active)   ? Want::active
             : has(Want::loaded) ? Want::loaded
             : has(Want::kept)   ? Want::kept
                                 : Want::none;
    }
  };

  // One player's need of one scene.
  struct Need {
    Name who;
    Want reported = Want::none, least = Want::none, expected = Want::none;
    int ground = 0;
    Reasons all, triggers;
    std::optional<Mismatch> mismatch;

    void count(const Recount::Change& change) {
      all[change.want] += change.step;
      if (change.source == Source::ground) ground += change.step;
      if (change.source == Source::trigger) triggers[change.want] += change.step;
      expected = all.greatest();
      // A game may leave the scene stood in to its triggers. If they fail, the scene is late.
      least = ground > 0 ? triggers.greatest() : expected;
    }
    bool is_right() const { return reported >= least && reported <= expected; }
  };

  void relocate(Name who) {
    if (!enabled_) return;
    for (const Recount::Change& change : recount_.relocate(who)) apply(who, change, now());
  }

  // Finding a route is costly, and the route has been walked already if the arrival was announced.
  void land(Name who) {
    if (!run_state.players[who].was_awaited) relocate(who);
  }

  void hear(Name who, SceneId scene, Want want) {
    if (enabled_) update(who, scene, now(), [&](Need& need) { need.reported = want; });
  }

  void apply(Name who, const Recount::Change& change, Time time) {
    update(who, change.scene, time, [&](Need& need) { need.count(change); });
  }

  template <class Edit>
  void update(Name who, SceneId scene, Time time, const Edit& edit) {
    std::vector<Need>& needs = needs_.touch(scene);
    const auto found = std::ranges::find(needs, who, &Need::who);
    Need* need = found != needs.end() ? &*found : &needs.emplace_back();
    need->who = who;
    edit(*need);
    if (!need->is_right()) {
      if (need->mismatch) return;
      need->mismatch = {time, run_state.clock.latest_frame_at(time, budget_), need->reported, need->expected};
      return;
    }
    if (need->mismatch) {
      const std::int64_t frames = run_state.clock.earliest_frame_at(time, budget_) - need->mismatch->frame;
      if (frames > reaction_frames) report(who, scene, *need->mismatch, time);
      need->mismatch.reset();
    }
    if (need->expected != Want::none) return;
    *need = needs.back();
    needs.pop_back();
  }

  void judge_all(bool at_rest) {
    std::map<std::pair<Name, SceneId>, Mismatch> lasting;
    for (const auto& [scene, needs] : needs_) {
      for (const Need& need : needs) {
        if (need.mismatch && (at_rest || run_state.clock.frame - need.mismatch->frame > reaction_frames))
          lasting.emplace(std::pair(need.who, scene), *need.mismatch);
      }
    }
    for (const auto& [key, mismatch] : lasting) report(key.first, key.second, mismatch, now());
  }

  void report(Name who, SceneId scene, const Mismatch& mismatch, Time until) {
    if (is_reloading_) return;
    findings.report({FindingKind::wrong_needs, name(scene), mismatch.since}, [&] {
      const auto spell = [&](Want want) {
        constexpr auto states = spelt("", "in memory", "loaded but hidden", "active");
        return want == Want::none
                   ? fmt::format("does not need {}", name(scene))
                   : fmt::format("needs {} to be {}", name(scene), states.at(static_cast<std::size_t>(want)));
      };
      return Explanation{
          fmt::format(
              "wrong needs at {}: by the world's triggers {} {}, but for {} the game acted as if {} {}",
              to_text(mismatch.since), name(who), spell(mismatch.expected), to_text(until - mismatch.since),
              name(who), spell(mismatch.reported)),
          advice(scene)};
    });
  }

  std::string advice(SceneId scene) const {
    const bool switched = std::ranges::count(world.switchers, scene, &Switcher::scene) > 0;
    return advise(
        !switched || run_state.guards.swept_gates, "swept_gates",
        advise(!switched || run_state.guards.teleport_needs, "teleport_needs",
               "Work out again which scenes a player needs whenever it moves, jumps, arrives or leaves."));
  }

  bool enabled_ = run_state.players.follows_triggers();
  bool is_reloading_ = false;  // a reload withdraws the players' needs until their level is back
  Duration budget_ = run_state.platform.frame.budget();
  Recount recount_{run_state};
  Sparse<SceneId, std::vector<Need>> needs_;
};

}  // namespace levelsim::check
