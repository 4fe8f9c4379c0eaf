#pragma once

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
        {FindingKind::dirty_restart, name(e.who), now(), ledger.waits.delay_since(e.who, done_epoch_)}, [&] {
          return Story{
              fmt::format("dirty restart at {}: {} is '{}' after the restart but '{}' after a fresh load",
                          to_text(now()), name(e.who), name(e.value), name(*fresh)),
              fmt::format("Make {} stop its work on restart.notice and reset all of its state.",
                          name(e.who))};
        });
  }

  void before(const ev::Answered& e) {
    const OpenRequest* request = ledger.requests.find(e.request);
    if (request == nullptr || request->kind != RequestKind::restart) return;
    if (e.outcome == Outcome::started) begin();
    if (e.outcome == Outcome::done) {
      done_epoch_ = began_epoch_;
      judge_scenes();
      judge_players();
    }
    if (is_final(e.outcome)) scenes_.clear();
  }
  void on(const ev::LoadRequested& e) { note(e.scene, &Watched::read); }
  void on(const ev::SceneReset& e) { note(e.scene, &Watched::reset); }
  void on(const ev::Entered& /*e*/) { scenes_.clear(); }
  void on(const ev::PowerCut& /*e*/) {
    scenes_.clear();
    fresh_.clear();
  }
  void on(const NameCensus& census) const {
    for (const auto& [who, value] : fresh_) {
      census.keep(who);
      census.keep(value.value_or(Name()));
    }
  }

 private:
  struct Watched {
    SceneId scene;
    bool read = false, reset = false;
  };

  void begin() {
    scenes_.clear();
    began_epoch_ = ledger.waits.epoch();
    began_frame_ = ledger.clock.frame;
    if (!ledger.levels.current()) return;
    const Level& level = world.levels[ledger.levels.current()];
    watch(level.scene);
    for (const SceneId scene : level.sublevels) watch(scene);
  }
  // A scene that a timeout or a failed load had left behind is not the restart's doing.
  void watch(SceneId scene) {
    if (ledger.scenes[scene].is_active()) scenes_.push_back({scene});
  }
  void note(SceneId scene, bool Watched::*what) {
    const auto found = std::ranges::find(scenes_, scene, &Watched::scene);
    if (found != scenes_.end()) (*found).*what = true;
  }

  // In the open world players stay where they are.
  void judge_players() {
    const LevelId level = ledger.levels.current();
    const std::optional<Point> offset =
        level ? ledger.levels.offset(world.levels[level].space) : std::nullopt;
    if (!offset || !ledger.vocabulary.has<ev::Arriving, ev::Arrived>()) return;
    const Point entrance = ledger.setup.atlas.entrance(level).point + *offset;
    for (const auto& entry : ledger.players) {
      const Player& player = entry.value;
      if (player.presence != Player::Presence::standing || player.arrived_frame >= began_frame_) continue;
      const Point at = player.leg.at(now());
      if (at == entrance) continue;
      findings.report({FindingKind::dirty_restart, name(entry.key), now()}, [&] {
        return Story{fmt::format("dirty restart at {}: {} was left at {} and not put back at {}",
                                 to_text(now()), name(entry.key), to_text(at), to_text(entrance)),
                     "Carry every player to the level's entrance in restart.main."};
      });
    }
  }

  void judge_scenes() {
    for (const Watched& watched : scenes_) {
      const bool unreset = !watched.reset && ledger.vocabulary.has<ev::SceneReset>();
      const char* flaw = !ledger.scenes[watched.scene].is_active() ? "is not active after"
                         : watched.read                            ? "was read from disk during"
                         : unreset                                 ? "was not reset by"
                                                                   : nullptr;
      if (flaw == nullptr) continue;
      findings.report({FindingKind::dirty_restart, name(watched.scene), now()}, [&] {
        return Story{
            fmt::format("dirty restart at {}: {} {} the restart", to_text(now()), name(watched.scene), flaw),
            "Keep every scene of the level active through a restart, and reset each in place."};
      });
    }
  }

  Sparse<Name, std::optional<Name>> fresh_;
  std::vector<Watched> scenes_;  // of the level that is being restarted
  std::int64_t began_frame_ = 0;
  std::int64_t began_epoch_ = 0, done_epoch_ = 0;  // when the latest restart, and the latest done, began
};

}  // namespace levelsim::check
