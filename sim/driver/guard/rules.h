#pragma once

#include <set>

#include "sim/driver/desk.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

// What a driver may say, given all that it has been told. A command that passes cannot harm the simulator.
class Rules {
 public:
  Rules(const ForeignDriver& driver, const Desk& desk) : driver_(driver), desk_(desk) {}

  void hear(std::span<const Input> inputs);
  // What is wrong with the tick's next command, or nothing.
  c::Problem judge(const Command& command);

 private:
  c::Problem judge_scope(const Command& command) const;
  c::Problem on(const cmd::Need& command) const;
  c::Problem on(const cmd::AwaitRead& command);
  c::Problem on(const cmd::Read& command);
  c::Problem on(const cmd::Work& command) const { return in_memory(command.scene); }
  c::Problem on(const cmd::Unload& command) const { return in_memory(command.scene); }
  c::Problem on(const cmd::Announce& command);
  c::Problem on(const cmd::OpenWait& command);
  c::Problem on(const cmd::CloseWait& command);
  c::Problem on(const cmd::CleanUp& command) const { return known(command.who); }
  c::Problem on(const cmd::Answer& command);
  c::Problem on(const cmd::SaveRestored& command) const { return open(command.request); }
  c::Problem on(const cmd::MovePlayer& command) const { return known(command.player); }
  c::Problem on(const cmd::Admit& command) const { return known(command.player); }
  c::Problem on(const cmd::TurnAway& command) const { return known(command.player); }
  c::Problem on(const cmd::FileOp& command);
  c::Problem on(const cmd::Send& command) const { return known(command.to); }
  c::Problem on(const cmd::Disconnect& command) const { return known(command.peer); }

  c::Problem in_memory(SceneId scene) const;
  c::Problem known(PlayerId player) const;
  c::Problem known(ParticipantId who) const;
  c::Problem known(PeerId peer) const;
  c::Problem open(RequestId request) const;

  const ForeignDriver& driver_;
  const Desk& desk_;
  std::set<ParticipantId> participants_, seats_{streaming_participant};
  std::set<std::pair<ParticipantId, Epoch>> own_waits_;
  std::set<PeerId> peers_;
  std::set<std::uint32_t> scripts_;
  std::set<RequestId> requests_;      // that have no final answer yet
  std::set<SceneId> read_, awaited_;  // in this tick
  int announcements_ = 0;             // likewise
  bool file_is_busy_ = false;
};

}  // namespace levelsim::foreign
