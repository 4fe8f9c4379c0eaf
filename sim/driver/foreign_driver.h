#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/model/enum_names.h"

namespace levelsim {

namespace foreign {
class Desk;
}

// What a driver takes over from core.
enum class DriverScope : std::uint8_t { streaming, transitions, whole, whole_with_saves };
constexpr auto spellings(DriverScope /*tag*/) {
  return spelt("streaming", "transitions", "whole", "whole_with_saves");
}

// A studio's own manager, ready to be made any number of times.
struct ForeignDriver {
  static constexpr Duration longest_patience = 24h, longest_call_limit = 1h;

  bool does_streaming() const { return scope != DriverScope::transitions; }
  bool does_transitions() const { return scope != DriverScope::streaming; }
  bool does_saves() const { return scope == DriverScope::whole_with_saves; }

  std::string path;  // empty if it is linked into the program
  DriverScope scope = DriverScope::whole;
  // The desk outlives what this makes. Either may throw foreign::Failure.
  std::function<std::unique_ptr<Driver>(foreign::Desk&)> make;
  bool isolated = true;      // each instance gets a process of its own
  Duration patience = 1min;  // simulated time in which nothing happens, after which it is at rest
  Duration call_limit = 1s;  // real time
  std::vector<std::string> sources;
};

// A Lua file, or else a shared library. Throws InputError.
std::shared_ptr<const ForeignDriver> load_driver(const std::string& path);

}  // namespace levelsim
