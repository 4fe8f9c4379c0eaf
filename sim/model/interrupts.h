#pragma once

#include "sim/model/enum_names.h"

namespace levelsim {

// What can be made to break into a transition or a restart.
enum class Interrupt : std::uint8_t { restart, transition, save, power_cut };

constexpr auto spellings(Interrupt /*tag*/) { return spelt("restart", "transition", "save", "power_cut"); }

using Interrupts = EnumMap<Interrupt, bool>;

inline std::vector<std::string_view> names_in(const Interrupts& interrupts) {
  std::vector<std::string_view> names;
  for (const Interrupt kind : all_of<Interrupt>()) {
    if (interrupts[kind]) names.push_back(name_of(kind));
  }
  return names;
}

}  // namespace levelsim
