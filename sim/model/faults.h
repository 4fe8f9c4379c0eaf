#pragma once

#include "sim/model/choices.h"
#include "sim/model/enum_names.h"

namespace levelsim {

// The comments give each fault's opportunity.
enum class Fault : std::uint8_t {
  // A participant takes a ticket.
  silent,
  late,
  early,
  twice,
  throws,
  destroyed,
  // A read is requested.
  disk_stall,
  fast_disk,
  read_error,
  frame_spike,
  memory_pressure,
  // A step of a save begins.
  power_cut,
  disk_full,
  // A message is sent.
  packet_loss,
  lag_spike,
  partition,
  // A remote player's machine starts.
  slow_client,
  fast_client,
};

constexpr auto spellings(Fault /*tag*/) {
  return spelt("silent", "late", "early", "twice", "throw", "destroyed", "disk_stall", "fast_disk",
               "read_error", "frame_spike", "memory_pressure", "power_cut", "disk_full", "packet_loss",
               "lag_spike", "partition", "slow_client", "fast_client");
}

// The chance of each fault at each opportunity.
using FaultRates = EnumMap<Fault, Chance>;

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
