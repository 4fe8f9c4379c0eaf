#pragma once

#include "sim/base/child_process.h"
#include "sim/game/engine.h"

namespace levelsim::game {

// For ChildProgram::before_exec: neither that process nor any that it starts can open an Internet socket.
void forbid_network();

// A run in a process of its own, which has no network.
class EngineProcess : public EngineRun {
 public:
  // `start` is the first message.
  EngineProcess(ChildProgram program, const std::string& start);

  Report receive() override;
  void send(const Command& command) override { process_.send(encode(command)); }
  // For an engine that can play another run. It must be waiting for a command.
  void start_again(const std::string& start) { process_.send(start); }

 private:
  // The "file:line" in the game's scripts at which the engine crashed, if its last output says.
  virtual std::string crash_place(const std::string& output) const = 0;

  ChildProcess process_;
  bool has_started_ = false;
};

}  // namespace levelsim::game
