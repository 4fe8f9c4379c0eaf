#pragma once

#include <functional>

#include "sim/check/judge.h"
#include "sim/check/ledger/ledger.h"
#include "sim/log/frame_costs.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// Makes the events that one machine's log gives into those that the checks expect. It fills in each field
// that was left out, and adds the events that must have happened but that the game does not write.
class Filler {
 public:
  // Of holders of one scene, open waits, blocked tasks, pauses and players: each at one time.
  static constexpr std::size_t most_at_once = 4096;

  // It must hand the event to the judge.
  using Deliver = std::function<void(const Event& event, bool is_implied)>;

  Filler(Judge& judge, const Setup& setup, Name peer, Deliver deliver)
      : judge_(judge), setup_(setup), peer_(peer), deliver_(std::move(deliver)) {}

  void take(Record& record);

  const check::Ledger& ledger() const { return judge_.ledger(peer_); }
  const FrameCosts& frame_costs() const { return frame_costs_; }
  // A level in which a player stood although it had not been placed.
  LevelId unplaced_level() const { return unplaced_level_; }

 private:
  void stamp(Record& record);
  void pass(const Happening& what, bool is_implied = false);
  void imply(const Happening& what) { pass(what, true); }
  void limit(std::size_t count, std::string_view what, std::string_view closing) const;
  bool lacks(std::string_view key) const { return record_->lacks(key); }

  template <class What>
  void fill(What& what) {
    pass(what);
  }
  void fill(ev::Ended& e);
  void fill(ev::Machine& e);
  void fill(ev::Frames& e);
  void fill(ev::Needed& e);
  void fill(ev::Released& e);
  void fill(ev::UnloadRequested& e);
  void fill(ev::Unloaded& e);
  void fill(ev::Arriving& e);
  void fill(ev::Joined& e) { land(e); }
  void fill(ev::Arrived& e) { land(e); }
  void fill(ev::Moved& e);
  void fill(ev::PhaseBegan& e);
  void fill(ev::Requested& e);
  void fill(ev::WaitOpened& e);
  void fill(ev::WaitClosed& e);
  void fill(ev::ExtraReport& e);
  void fill(ev::HandlerEnded& e);
  void fill(ev::Blocked& e);
  void fill(ev::Paused& e);

  Holder::Kind kind_of(Name holder, SceneId scene) const;
  void imply_unloading(SceneId scene);
  template <class Landing>
  void land(Landing& e);
  SpaceId space_of(Name who, Point at) const;
  void note_space(SpaceId space);
  void begin_phase(Phase phase, bool is_implied);

  Judge& judge_;
  const Setup& setup_;
  const World& world_ = setup_.world;
  Name peer_;
  Deliver deliver_;
  const Record* record_ = nullptr;
  check::Vocabulary vocabulary_;
  FrameCosts frame_costs_;

  Duration budget_ = setup_.platform.frame.budget();
  std::optional<Time> now_;
  std::int64_t frame_ = 0;
  std::optional<std::int64_t> given_frame_;  // the latest
  bool phase_is_implied_ = false;
  std::uint32_t unnumbered_requests_ = 0;
  LevelId unplaced_level_;
};

}  // namespace levelsim::logs
