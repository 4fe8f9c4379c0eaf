#pragma once

// Keeps native code out of the process that judges a run, at no system call for each tick.
//
// For each instance of a driver the judging process forks. The copy goes on with the same simulation, and is
// the only one to call that instance. It writes each answer to a transcript, which all the others follow in
// place of the call. So every instance has fresh globals, and a crash takes nothing with it but the answer.

#include <map>
#include <memory>

#include "sim/driver/isolate/process.h"
#include "sim/driver/isolate/transcript.h"

namespace levelsim::foreign {

class Isolation {
 public:
  struct Hooks {
    std::function<void()> in_copy;  // called there first. It must keep the simulation from having any effect
    std::function<void()> waiting;  // called now and then in the judging process. It may throw Failure
  };
  struct Call {
    std::string_view name;
    Duration limit;
  };
  using Body = std::function<void(std::string& answer)>;

  explicit Isolation(Hooks hooks);
  ~Isolation();
  Isolation(const Isolation&) = delete;
  Isolation& operator=(const Isolation&) = delete;

  // Every process makes the same calls in the same order.

  // Starts an instance with its first call, and returns its seat.
  int open(Call call, const Body& body);
  // Runs `body` in the seat's process alone. Throws Failure if that throws, dies or takes too long.
  void call(int seat, Call call, const Body& body);
  // What the latest call's body wrote.
  std::string_view answer() const;
  // The seat's process does not return from this.
  void close(int seat);

 private:
  void answer_here(Call call, const Body& body);
  void follow(int seat, int writer, Call call);
  void supervise(int seat, Call call);
  [[noreturn]] void leave();

  Hooks hooks_;
  Transcript transcript_;
  ProcessStatus* shared_;  // by seat
  std::map<int, std::unique_ptr<Process>> seats_;
  int own_ = 0;
  std::string record_;
};

}  // namespace levelsim::foreign
