#include "flow/phase_barrier.h"

namespace levelsim::core {

void PhaseBarrier::on(const in::ParticipantLeft& left, TickContext& context) {
  roster_.grow_to(left.who).alive = false;
  if (world_.guards.release_departed && wait_list_.remove(left.who)) {
    context.command(cmd::CloseWait{{left.who, wait_list_.epoch()}, WaitEnd::gone});
  }
}

void PhaseBarrier::on(const in::TicketTaken& taken, TickContext& context) {
  Member& member = roster_.grow_to(taken.ticket.who);
  if (has_wait_list(phase_) && member.alive && wait_list_.take(taken.ticket))
    member.listed_at = context.tick.now;
}

// Without the guard, a participant that reports in the frame of its call does so before it is listed.
void PhaseBarrier::on(const in::Reported& reported, TickContext& context) {
  const ParticipantId who = reported.ticket.who;
  if (world_.guards.list_before_call ||
      (wait_list_.awaits(who) && roster_[who].listed_at != context.tick.now))
    wait_list_.report(reported.ticket);
}

void PhaseBarrier::forget_peers(TickContext& context) {
  for (const ParticipantId who : wait_list_.waiting()) {
    if (roster_[who].is_peer && wait_list_.remove(who))
      context.command(cmd::CloseWait{{who, epoch()}, WaitEnd::gone});
  }
}

void PhaseBarrier::await_peer(ParticipantId peer, TickContext& context) {
  roster_.grow_to(peer).is_peer = true;
  phases_peers_.insert(peer);
  if (phase_ != Phase::boot && has_wait_list(phase_) && wait_list_.take({peer, epoch()}))
    context.command(cmd::OpenWait{{peer, epoch()}});
}

void PhaseBarrier::add_peer(ParticipantId peer, TickContext& context) {
  peers_.push_back(peer);
  await_peer(peer, context);
}

void PhaseBarrier::remove_peer(ParticipantId peer, TickContext& context) {
  std::erase(peers_, peer);
  on(in::ParticipantLeft{peer}, context);
}

bool PhaseBarrier::peer_reported(Ticket ticket, TickContext& context) {
  const bool was_awaited = wait_list_.awaits(ticket.who);
  wait_list_.report(ticket);
  if (!was_awaited || wait_list_.awaits(ticket.who)) return false;
  context.command(cmd::CloseWait{{ticket.who, epoch()}, WaitEnd::reported});
  return true;
}

std::size_t PhaseBarrier::count_awaited_peers() const {
  const auto is_awaited = [this](ParticipantId peer) { return wait_list_.awaits(peer); };
  return static_cast<std::size_t>(std::ranges::count_if(phases_peers_, is_awaited));
}

void PhaseBarrier::announce(Phase phase, TickContext& context, Tags tags) {
  close_streaming_wait(WaitEnd::interrupted, context);
  phase_ = phase;
  tags_ = tags;
  phases_peers_.clear();
  began_ = context.tick.now;
  began_in_game_ = context.tick.game_now;
  context.command(cmd::Announce{phase, wait_list_.begin(), tags});
  for (const ParticipantId peer : peers_) await_peer(peer, context);
  context.wake_next_frame();
}

void PhaseBarrier::open_streaming_wait(TickContext& context) {
  if (!awaits_streaming_) context.command(cmd::OpenWait{{streaming_participant, wait_list_.epoch()}});
  awaits_streaming_ = true;
}

void PhaseBarrier::close_streaming_wait(WaitEnd how, TickContext& context) {
  if (awaits_streaming_) context.command(cmd::CloseWait{{streaming_participant, wait_list_.epoch()}, how});
  awaits_streaming_ = false;
}

void PhaseBarrier::dismiss_own_participants(WaitEnd how, TickContext& context) {
  for (const ParticipantId who : wait_list_.waiting()) {
    if (!roster_[who].is_peer && wait_list_.remove(who)) context.command(cmd::CloseWait{{who, epoch()}, how});
  }
}

void PhaseBarrier::dismiss_everyone(WaitEnd how, TickContext& context) {
  for (const ParticipantId who : wait_list_.waiting()) {
    wait_list_.remove(who);
    context.command(cmd::CloseWait{{who, wait_list_.epoch()}, how});
  }
}

void PhaseBarrier::clean_up(TickContext& context) const {
  for (const ParticipantId who : roster_.ids()) {
    if (roster_[who].alive && tags_.addresses(roster_[who].tags)) context.command(cmd::CleanUp{who});
  }
}

bool PhaseBarrier::has_lasted(Duration time, TickContext& context) const {
  if (world_.guards.real_time_timeout) {
    if (context.tick.now >= began_ + time) return true;
    context.wake_at(began_ + time);
  } else {
    if (context.tick.game_now >= began_in_game_ + time) return true;
    context.wake_at(began_in_game_ + time);
  }
  return false;
}

Violation PhaseBarrier::validate() const {
  if (!has_wait_list(phase_) && (awaits_participants() || awaits_streaming_))
    return "a phase without a wait list is waiting";
  if (!world_.guards.release_departed) return {};
  for (const ParticipantId who : wait_list_.waiting()) {
    if (!roster_[who].alive && !roster_[who].is_peer) return "a participant that has left is waited for";
  }
  return {};
}

}  // namespace levelsim::core
