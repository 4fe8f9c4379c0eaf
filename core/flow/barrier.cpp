#include "flow/barrier.h"

#include "levelsim/hash.h"

namespace levelsim::core {
namespace {

bool lists(const std::vector<ParticipantId>& list, ParticipantId who) {
  return std::ranges::find(list, who) != list.end();
}

}  // namespace

Epoch Barrier::begin() {
  waiting_.clear();
  reported_.clear();
  return epoch_ = Epoch(epoch_ ? std::size_t{epoch_.index()} + 1 : 0);
}

bool Barrier::awaits(ParticipantId who) const { return lists(waiting_, who); }

bool Barrier::take(Ticket ticket) {
  if (ticket.epoch != epoch_ || awaits(ticket.who) || lists(reported_, ticket.who)) return false;
  waiting_.push_back(ticket.who);
  return true;
}

void Barrier::report(Ticket ticket) {
  if (!named_tickets_) {
    if (!remove(ticket.who) && !waiting_.empty()) waiting_.erase(waiting_.begin());
  } else if (ticket.epoch == epoch_ && !lists(reported_, ticket.who)) {
    reported_.push_back(ticket.who);
    remove(ticket.who);
  }
}

std::uint64_t Barrier::hash(std::span<const Input> pending) const {
  std::uint64_t waiting = epoch_.index(), reported = 0, coming = 0;
  for (const ParticipantId who : waiting_) waiting = hash_with(waiting, who.index());
  for (const ParticipantId who : reported_) reported += hash_with(0, who.index());
  for (const Input& input : pending) {
    const auto* report = std::get_if<in::Reported>(&input);
    if (report == nullptr) continue;
    const std::uint64_t ticket = hash_with(report->ticket.epoch.index(), report->ticket.who.index());
    coming = named_tickets_ ? coming + ticket : hash_with(coming, ticket);
  }
  return hash_with(hash_with(waiting, reported), coming);
}

}  // namespace levelsim::core
