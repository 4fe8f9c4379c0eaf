#include "flow/wait_list.h"

#include "levelsim/hash.h"

namespace levelsim::core {

Epoch WaitList::begin() {
  by_place_.clear();
  places_.clear();
  reported_.clear();
  return epoch_ = Epoch(epoch_ ? std::size_t{epoch_.index()} + 1 : 0);
}

bool WaitList::take(Ticket ticket) {
  if (ticket.epoch != epoch_ || awaits(ticket.who) || reported_.contains(ticket.who)) return false;
  places_[ticket.who] = ++tickets_taken_;
  by_place_[tickets_taken_] = ticket.who;
  return true;
}

void WaitList::report(Ticket ticket) {
  if (!named_tickets_) {
    if (!remove(ticket.who) && !by_place_.empty()) remove(by_place_.begin()->second);
  } else if (ticket.epoch == epoch_ && reported_.insert(ticket.who).second) {
    remove(ticket.who);
  }
}

bool WaitList::remove(ParticipantId who) {
  const auto removed = places_.extract(who);
  if (removed) by_place_.erase(removed.mapped());
  return !removed.empty();
}

std::vector<ParticipantId> WaitList::waiting() const {
  std::vector<ParticipantId> all;
  all.reserve(size());
  for (const auto& [place, who] : by_place_) all.push_back(who);
  return all;
}

std::uint64_t WaitList::hash(std::span<const Input> pending) const {
  std::uint64_t awaited = epoch_.index(), reported = 0, coming = 0;
  for (const auto& [place, who] : by_place_) awaited = hash_with(awaited, who.index());
  for (const ParticipantId who : reported_) reported += hash_with(0, who.index());
  for (const Input& input : pending) {
    const auto* report = std::get_if<in::Reported>(&input);
    if (report == nullptr) continue;
    const std::uint64_t ticket = hash_with(report->ticket.epoch.index(), report->ticket.who.index());
    coming = named_tickets_ ? coming + ticket : hash_with(coming, ticket);
  }
  return hash_with(hash_with(awaited, reported), coming);
}

}  // namespace levelsim::core
