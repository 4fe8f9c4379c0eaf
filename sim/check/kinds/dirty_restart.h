#pragma once

#include <set>
#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// A restart left something otherwise than a fresh load does.
class DirtyRestart : public Check {
 public:
  using Check::Check;

  void on(const ev::Sampled& e) {
    if (e.fresh) fresh_.touch(e.who) = e.value;
    const std::optional<Name> fresh = fresh_[e.who];
    if (!fresh || fresh == e.value) return;
    findings.report(
        {FindingKind::dirty_restart, name(e.who), now(), run_state.waits.delay_since(e.who, done_epoch_)},
        [&] {
          return Explanation{
              fmt::format("dirty restart at {}: the state of {} is '{}' after the restart, but '{}' after a "
                          "fresh load",
                          to_text(now()), name(e.who), name(e.value), name(*fresh)),
              fmt::format("Make {} stop its work on restart.notice and reset all of its state.",
                          name(e.who))};
        });
  }

  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr || request->kind != RequestKind::restart) return;
    if (e.outcome == Outcome::started) begin();
    if (e.outcome == Outcome::done) {
      done_epoch_ = began_epoch_;
      judge_scenes();
      judge_players();
      judge_objects();
    }
    if (is_final(e.outcome)) scenes_.clear();
  }
  void on(const ev::LoadRequested& e) { note(e.scene, &Watched::read); }
  void on(const ev::SceneReset& e) { note(e.scene, &Watched::reset); }
  void on(const ev::Entered& /*e*/) {
    scenes_.clear();
    to_recall_.clear();
  }
  void on(const ev::ObjectMoved& e) {
    to_recall_.erase(e.object);
    if (e.scene == world.objects[e.object].origin) {
      displaced_.erase(e.object);
    } else {
      displaced_.insert(e.object);
    }
  }
  void on(const ev::SaveRestored& /*e*/) { to_recall_.clear(); }
  void on(const ev::PowerCut& /*e*/) {
    scenes_.clear();
    fresh_.clear();
    displaced_.clear();
    to_recall_.clear();
  }
  void on(const NamesInUse& names_in_use) const {
    for (const auto& [who, value] : fresh_) {
      names_in_use.keep(who);
      names_in_use.keep(value.value_or(Name()));
    }
  }

 private:
  struct Watched {
    SceneId scene;
    bool read = false, reset = false;
  };

  void begin() {
    scenes_.clear();
    to_recall_ = displaced_;
    began_epoch_ = run_state.waits.epoch();
    began_frame_ = run_state.clock.frame;
    if (!run_state.levels.current()) return;
    const Level& level = world.levels[run_state.levels.current()];
    watch(level.scene);
    for (const SceneId scene : level.sublevels) watch(scene);
  }
  // A scene that a timeout or a failed load had left behind is not the restart's doing.
  void watch(SceneId scene) {
    if (run_state.scenes[scene].is_active()) scenes_.push_back({scene});
  }
  void note(SceneId scene, bool Watched::*what) {
    const auto found = std::ranges::find(scenes_, scene, &Watched::scene);
    if (found != scenes_.end()) (*found).*what = true;
  }

  // In the open world players stay where they are.
  void judge_players() {
    const LevelId level = run_state.levels.current();
    const std::optional<Point> offset =
        level ? run_state.levels.offset(world.levels[level].space) : std::nullopt;
    if (!offset || !run_state.known_events.has<ev::Arriving, ev::Arrived>()) return;
    const Point entrance = run_state.setup.atlas.entrance(level).point + *offset;
    for (const auto& entry : run_state.players) {
      const Player& player = entry.value;
      if (player.presence != Player::Presence::standing || player.arrived_frame >= began_frame_) continue;
      const Point at = player.leg.at(now());
      if (at == entrance) continue;
      findings.report({FindingKind::dirty_restart, name(entry.key), now()}, [&] {
        return Explanation{fmt::format("dirty restart at {}: {} was left at {} and not put back at {}",
                                       to_text(now()), name(entry.key), to_text(at), to_text(entrance)),
                           "Carry every player to the level's entrance in restart.main."};
      });
    }
  }

  void judge_objects() {
    for (const ObjectId id : std::exchange(to_recall_, {})) {
      const PersistentObject& object = world.objects[id];
      if (!is_restarted(world, object.origin, run_state.levels.current())) continue;
      findings.report({FindingKind::dirty_restart, object.name, now()}, [&] {
        return Explanation{fmt::format("dirty restart at {}: the object {} was not put back in {}",
                                       to_text(now()), object.name, name(object.origin)),
                           "Reset every scene that the restart covers, also those that are unloaded."};
      });
    }
  }

  void judge_scenes() {
    for (const Watched& watched : scenes_) {
      const bool unreset = !watched.reset && run_state.known_events.has<ev::SceneReset>();
      const char* flaw = !run_state.scenes[watched.scene].is_active() ? "is not active after"
                         : watched.read                               ? "was read from disk during"
                         : unreset                                    ? "was not reset by"
                                                                      : nullptr;
      if (flaw == nullptr) continue;
      findings.report({FindingKind::dirty_restart, name(watched.scene), now()}, [&] {
        return Explanation{
            fmt::format("dirty restart at {}: {} {} the restart", to_text(now()), name(watched.scene), flaw),
            "Keep every scene of the level active through a restart, and reset each in place."};
      });
    }
  }

  Sparse<Name, std::optional<Name>> fresh_;
  std::vector<Watched> scenes_;  // of the level that is being restarted
  // The objects that are away from their origins, and those of them that have not moved since the restart
  // began.
  std::set<ObjectId> displaced_, to_recall_;
  std::int64_t began_frame_ = 0;
  std::int64_t began_epoch_ = 0, done_epoch_ = 0;  // when the latest restart, and the latest done, began
};

}  // namespace levelsim::check
