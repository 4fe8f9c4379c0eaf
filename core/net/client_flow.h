#pragma once

#include "net/notes.h"
#include "parts.h"

namespace levelsim::core {

// A client's phases. It boots into wherever the host has got to, and from then on goes through the host's
// phases in order, each to its end, so a slow client falls behind but never astray.
class ClientFlow {
 public:
  // What it has to tell the host is appended to `message`.
  ClientFlow(Parts& parts, std::string& message)
      : parts_(parts), phases_(parts.phases), stages_(parts.stages), message_(message) {}

  void connect(ParticipantId host_seat);
  void disconnect();

  // In this order. `follow` returns false if the status must wait, and all behind it.
  void watch(Turn& turn);
  bool follow(const note::Status& status, Turn& turn);
  void catch_up(Turn& turn);

  bool is_in_session() const { return state_ == State::booting || state_ == State::following; }

 private:
  enum class State : std::uint8_t { idle, booting, following, cut_off, winding_down };

  void boot(Turn& turn);
  void wind_down(Turn& turn);
  void close_job(Turn& turn);
  void finish_phase(Trouble trouble, Turn& turn);
  bool has_level(LevelId level, Turn& turn);
  void begin(const note::Status& status, Turn& turn);
  void give_up(Turn& turn);
  bool has_just_begun() const { return phases_.epoch() != epoch_before_; }

  Parts& parts_;
  Phases& phases_;
  Stages& stages_;
  std::string& message_;
  State state_ = State::idle;
  ParticipantId host_seat_;  // none between sessions
  Epoch epoch_before_;       // this tick
  Epoch host_epoch_;         // of the current phase, unless this machine put it in by itself
  bool holds_world_ = false;
  bool done_ = false;                   // with its own part of the current phase
  bool skipping_ = false;               // the rest of what was under way when it joined
  std::optional<note::Status> latest_;  // heard while booting
  Point boot_offset_;
};

}  // namespace levelsim::core
