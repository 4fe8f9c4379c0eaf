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

}  // namespace levelsim
