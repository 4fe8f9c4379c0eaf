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
  }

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
    findings.report({FindingKind::wrong_needs, name(scene), mismatch.since}, [&] {
      const auto spell = [](Want want) {
        return want == Want::none ? "not needed" : fmt::format("needed as {}", name_of(want));
      };
      return Explanation{fmt::format("wrong needs at {}: for {}, {} was {} by {}, whose path makes it {}",
                                     to_text(mismatch.since), to_text(until - mismatch.since), name(scene),
                                     spell(mismatch.reported), name(who), spell(mismatch.expected)),
                         advice(scene)};
    });
  }

  std::string advice(SceneId scene) const {
    const bool switched = std::ranges::count(world.switchers, scene, &Switcher::scene) > 0;
    return advise(!switched || run_state.guards.swept_gates, "swept_gates",
                  advise(!switched || run_state.guards.teleport_needs, "teleport_needs",
                         "Work a player's needs out again whenever it moves, jumps, arrives or leaves."));
  }

  bool enabled_ = run_state.players.follows_triggers();
  Duration budget_ = run_state.platform.frame.budget();
  Recount recount_{run_state};
  Sparse<SceneId, std::vector<Need>> needs_;
};

}  // namespace levelsim::check
