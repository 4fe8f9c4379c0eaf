#pragma once

#include <map>
#include <set>

#include "sim/runtime/context.h"

namespace levelsim {

// The code that makes a call: a participant, the scenario or the driver, and its line if that is known.
struct Caller {
  Name who;
  std::string_view where;
};

// What scripts and drivers report of themselves: log lines, their own costs, counts and temporary states.
class SelfReports {
 public:
  explicit SelfReports(Context& context) : context_(context) {}

  // Touches nothing but the journal, so that a line can be added to a run without changing it.
  void log(std::string_view who, std::string_view where, std::string_view text);
  void charge(Duration cost);
  // Each of these three replaces what was last reported under that name.
  void charge_each_frame(std::string_view name, Duration cost);
  void use_memory(std::string_view name, Bytes bytes);
  void count(std::string_view name, std::int64_t count);
  void temporary(std::string_view state, bool holds, Caller caller);

  // The run loop's side.
  void run(const cmd::Log& command) { log(driver_name, {}, command.text); }
  void run(const cmd::Charge& command) { charge(command.cost); }
  void run(const cmd::ChargeEachFrame& command) { charge_each_frame(command.key, command.cost); }
  void run(const cmd::UseMemory& command) { use_memory(command.key, command.bytes); }
  void run(const cmd::Count& command) { count(command.key, command.count); }
  void run(const cmd::Temporary& command) {
    temporary(command.key, command.holds, {context_.names.intern(driver_name)});
  }
  void cut_power();

 private:
  // Amounts by name, and their sum.
  struct Amounts {
    // Returns whether the name's amount has changed.
    bool set(std::string_view name, std::int64_t amount);

    std::map<std::string, std::int64_t, std::less<>> by_name;
    std::int64_t sum = 0;
  };

  Context& context_;
  Amounts costs_, bytes_, counts_;
  std::set<Name> holding_;  // the temporary states that hold
  int lines_ = 0;
};

}  // namespace levelsim
