#include "flow/barrier.h"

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

void Barrier::take(Ticket ticket) {
  if (ticket.epoch != epoch_ || lists(waiting_, ticket.who) || lists(reported_, ticket.who)) return;
  waiting_.push_back(ticket.who);
}

void Barrier::report(Ticket ticket) {
  if (!named_tickets_) {
    if (!remove(ticket.who) && !waiting_.empty()) waiting_.erase(waiting_.begin());
  } else if (ticket.epoch == epoch_ && !lists(reported_, ticket.who)) {
    reported_.push_back(ticket.who);
    remove(ticket.who);
  }
}

}  // namespace levelsim::core
