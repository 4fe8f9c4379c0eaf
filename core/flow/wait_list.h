#pragma once

#include <map>
#include <set>
#include <vector>

#include "levelsim/port.h"

namespace levelsim::core {

// The wait list of the current phase. With named tickets, the list ignores a double report and one from an
// earlier phase, and keeps a report that comes before its ticket. Without, the list is a counter: every
// report takes someone off.
class WaitList {
 public:
  explicit WaitList(bool named_tickets) : named_tickets_(named_tickets) {}

  // Starts a phase with an empty list.
  Epoch begin();
  // Returns true if the ticket put its participant on the list.
  bool take(Ticket ticket);
  void report(Ticket ticket);
  // Returns true if the participant was on the list.
  bool remove(ParticipantId who);

  Epoch epoch() const { return epoch_; }
  bool awaits(ParticipantId who) const { return places_.contains(who); }
  std::size_t size() const { return places_.size(); }
  // The awaited participants, in the order in which they took their tickets.
  std::vector<ParticipantId> waiting() const;
  // Hashes the list and the reports among `pending`. The reports' order counts only for the counter.
  std::uint64_t hash(std::span<const Input> pending) const;

 private:
  bool named_tickets_;
  Epoch epoch_;
  std::size_t tickets_taken_ = 0;
  std::map<std::size_t, ParticipantId> by_place_;
  std::map<ParticipantId, std::size_t> places_;
  std::set<ParticipantId> reported_;
};

}  // namespace levelsim::core
