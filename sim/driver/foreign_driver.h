#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/model/enum_names.h"

namespace levelsim {

namespace foreign {
class DriverHost;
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
  bool does(port::Part part) const {
    switch (part) {
      case port::Part::streaming: return does_streaming();
      case port::Part::transitions: return does_transitions();
      case port::Part::saves: return does_saves();
      case port::Part::all: break;
    }
    return true;
  }

  std::string path;  // empty if the driver is linked into the program
  DriverScope scope = DriverScope::whole;
  // Makes an instance, which the host must outlive. Making it and ticking it may throw foreign::Failure.
  std::function<std::unique_ptr<Driver>(foreign::DriverHost&)> make;
  bool isolated = true;      // each instance gets a process of its own
  Duration patience = 1min;  // the driver is at rest after this much simulated time without activity
  Duration call_limit = 1s;  // real time
  std::vector<std::string> sources;
};

// Loads a Lua file, or else a shared library. Throws InputError.
std::shared_ptr<const ForeignDriver> load_driver(const std::string& path);

}  // namespace levelsim
