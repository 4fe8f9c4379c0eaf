#pragma once

#include <vector>

#include "levelsim/port.h"

namespace levelsim::core {

// The wait list of the current phase. With named tickets it ignores a double report and one from an
// earlier phase, and keeps a report that comes before its ticket. Without, it is the published counter:
// every report takes someone off the list.
class Barrier {
 public:
  explicit Barrier(bool named_tickets) : named_tickets_(named_tickets) {}

  // Starts a phase with an empty list.
  Epoch begin();
  // Says whether that put it on the list.
  bool take(Ticket ticket);
  void report(Ticket ticket);
  // Says whether it was on the list.
  bool remove(ParticipantId who) { return std::erase(waiting_, who) > 0; }

  Epoch epoch() const { return epoch_; }
  bool awaits(ParticipantId who) const;
  // In the order in which they took their tickets.
  const std::vector<ParticipantId>& waiting() const { return waiting_; }
  // Of its state and the reports among `pending`, whose order counts only for the counter.
  std::uint64_t hash(std::span<const Input> pending) const;

 private:
  bool named_tickets_;
  Epoch epoch_;
  std::vector<ParticipantId> waiting_, reported_;
};

}  // namespace levelsim::core
