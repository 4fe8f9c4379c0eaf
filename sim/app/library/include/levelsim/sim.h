#pragma once

// The simulator as a library, for a studio's own tests: link levelsim::sim. docs/reference/drivers.md is the
// guide. Runs happen in forked processes, so they start from the caller's globals and change none of them.

#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "levelsim/atlas.h"
#include "levelsim/port.h"

struct levelsim_driver;

namespace levelsim::sim {

// What a driver takes over. Core does the rest.
enum class Scope : std::uint8_t { streaming, transitions, whole, whole_with_saves };

struct Trial {
  std::string path;  // a world or a Lua scenario; for `replay`, a replay file

  // With neither of these, the driver is the scenario's own, or core.
  std::function<std::unique_ptr<Driver>(const Atlas&)> make_driver;
  Scope scope = Scope::whole;                 // of `make_driver`
  const levelsim_driver* c_driver = nullptr;  // as levelsim_get_driver gives it

  // As the options of the command line.
  std::int64_t runs = 0;  // 0: as many as the command would make
  std::uint64_t seed = 1;
  int jobs = 1;
  std::string platform;
  std::vector<std::string> set;  // "streaming.unload={after: 5s}"
  std::string faults;            // "read_error=0.1"
  bool strict = false;
  std::string out;      // the folder for replay files; empty for none
  int players = 0;      // 0: each roam's own number
  std::string actions;  // "walk,sprint"
};

struct Problem {
  std::string kind, subject;  // "leak", "cave"
  std::string message, advice;
  bool fails = false;      // it is serious, and the scenario does not expect it
  std::int64_t count = 0;  // of runs
  std::uint64_t seed = 0;  // of the first
  std::vector<std::string> story;
  std::string replay;  // the path of its file, if one was written
};

struct Report {
  bool passed = false;
  std::int64_t runs = 0;
  std::vector<Problem> findings;
  std::vector<std::string> missing;      // kinds that the scenario expects and that did not turn up
  bool warned = false;                   // it passed, but with warnings
  std::vector<std::string> not_applied;  // kinds whose checks could not judge some run

  // The first finding of that kind, or null.
  const Problem* find(std::string_view kind) const;
};

// Every finding with its story, for the message of a failed assertion.
std::ostream& operator<<(std::ostream& out, const Report& report);

// As the commands of the same names, so `run` first plays the replay files beside the scenario, with the
// trial's driver if it has one. Bad input throws a std::runtime_error with the file, line and cause.
Report run(const Trial& trial);
Report fuzz(const Trial& trial);
Report replay(const Trial& trial);

}  // namespace levelsim::sim
