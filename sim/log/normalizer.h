#pragma once

#include <functional>

#include "sim/check/checker.h"
#include "sim/check/state/run_state.h"
#include "sim/log/frame_costs.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// Makes the events that one machine's log gives into those that the checks expect. It fills in each field
// that was left out, and adds the events that must have happened but that the game does not write.
class LogNormalizer {
 public:
  // The most holders of one scene, open waits, blocked tasks, pauses or players at one time.
  static constexpr std::size_t most_at_once = 4096;

  // This callback must hand the event to the checks.
  using Deliver = std::function<void(const Event& event, bool is_implied)>;

  LogNormalizer(Checker& checker, const Setup& setup, Name peer, Deliver deliver)
      : checker_(checker), setup_(setup), peer_(peer), deliver_(std::move(deliver)) {}

  void take(LogRecord& record);

  const check::RunState& run_state() const { return checker_.run_state(peer_); }
  const FrameCosts& frame_costs() const { return frame_costs_; }
  // A level in which a player stood although it had not been placed.
  LevelId unplaced_level() const { return unplaced_level_; }

 private:
  void stamp(LogRecord& record);
  void pass(const Happening& what, bool is_implied = false);
  void imply(const Happening& what) { pass(what, true); }
  void limit(std::size_t count, std::string_view what, std::string_view closing) const;
  bool lacks(std::string_view key) const { return record_->lacks(key); }

  template <class What>
  void normalize(What& what) {
    pass(what);
  }
  void normalize(ev::Ended& e);
  void normalize(ev::Machine& e);
  void normalize(ev::Frames& e);
  void normalize(ev::Needed& e);
  void normalize(ev::Released& e);
  void normalize(ev::UnloadRequested& e);
  void normalize(ev::Unloaded& e);
  void normalize(ev::Arriving& e);
  void normalize(ev::Joined& e) { land(e); }
  void normalize(ev::Arrived& e) { land(e); }
  void normalize(ev::Moved& e);
  void normalize(ev::PhaseBegan& e);
  void normalize(ev::Requested& e);
  void normalize(ev::WaitOpened& e);
  void normalize(ev::WaitClosed& e);
  void normalize(ev::ExtraReport& e);
  void normalize(ev::HandlerEnded& e);
  void normalize(ev::Blocked& e);
  void normalize(ev::Paused& e);

  Holder::Kind kind_of(Name holder, SceneId scene) const;
  void imply_unloading(SceneId scene);
  template <class Landing>
  void land(Landing& e);
  SpaceId space_of(Name who, Point at) const;
  void note_space(SpaceId space);
  void begin_phase(Phase phase, bool is_implied);

  Checker& checker_;
  const Setup& setup_;
  const World& world_ = setup_.world;
  Name peer_;
  Deliver deliver_;
  const LogRecord* record_ = nullptr;
  check::KnownEvents known_events_;
  FrameCosts frame_costs_;

  Duration budget_ = setup_.platform.frame.budget();
  std::optional<Time> now_;
  std::int64_t frame_ = 0;
  std::optional<std::int64_t> given_frame_;  // the latest frame number that the log has given
  bool phase_is_implied_ = false;
  std::uint32_t unnumbered_requests_ = 0;
  LevelId unplaced_level_;
};

}  // namespace levelsim::logs
