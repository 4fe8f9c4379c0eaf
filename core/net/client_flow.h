#pragma once

#include "net/notes.h"
#include "systems.h"

namespace levelsim::core {

// A client's phases. The client boots into wherever the host has got to, and from then on goes through the
// host's phases in order, each to its end, so a slow client falls behind but never astray.
class ClientFlow {
 public:
  // Notes for the host are appended to `message`.
  ClientFlow(Systems& systems, std::string& message)
      : systems_(systems), phases_(systems.phases), actions_(systems.actions), message_(message) {}

  void connect(ParticipantId host);
  void disconnect();

  // Called in this order. `follow` returns false if the status, and every note after it, must wait.
  void watch(TickContext& context);
  bool follow(const note::Status& status, TickContext& context);
  void catch_up(TickContext& context);

  bool is_in_session() const { return state_ == State::booting || state_ == State::following; }
  Violation validate() const;

 private:
  enum class State : std::uint8_t { idle, booting, following, cut_off, winding_down };

  void boot(TickContext& context);
  void wind_down(TickContext& context);
  void close_job(TickContext& context);
  void finish_phase(Trouble trouble, TickContext& context);
  bool has_level(LevelId level, TickContext& context);
  void begin(const note::Status& status, TickContext& context);
  void give_up(TickContext& context);
  bool has_just_begun() const { return phases_.epoch() != epoch_before_; }

  Systems& systems_;
  PhaseBarrier& phases_;
  PhaseActions& actions_;
  std::string& message_;
  State state_ = State::idle;
  ParticipantId host_;  // none between sessions
  Epoch epoch_before_;  // when this tick began
  Epoch host_epoch_;    // none if the client began the current phase by itself
  bool holds_world_ = false;
  bool done_ = false;                   // the client has finished its part of the current phase
  bool skipping_ = false;               // the client sits out the request that was running when it joined
  std::optional<note::Status> latest_;  // the host's last status during the client's boot
  Point boot_offset_;
};

}  // namespace levelsim::core
