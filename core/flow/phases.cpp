#include "flow/phases.h"

namespace levelsim::core {

void Phases::on(const in::ParticipantLeft& left, Turn& turn) {
  roster_.grow_to(left.who).alive = false;
  if (world_.guards.release_departed && barrier_.remove(left.who)) {
    turn.command(cmd::CloseWait{{left.who, barrier_.epoch()}, WaitEnd::gone});
  }
}

void Phases::on(const in::TicketTaken& taken) {
  if (has_wait_list(phase_) && roster_.grow_to(taken.ticket.who).alive) barrier_.take(taken.ticket);
}

void Phases::forget_peers(Turn& turn) {
  for (const ParticipantId who : std::vector(barrier_.waiting())) {
    if (roster_[who].is_peer && barrier_.remove(who))
      turn.command(cmd::CloseWait{{who, epoch()}, WaitEnd::gone});
  }
}

void Phases::await_peer(ParticipantId seat, Turn& turn) {
  roster_.grow_to(seat).is_peer = true;
  if (phase_ != Phase::boot && has_wait_list(phase_) && barrier_.take({seat, epoch()}))
    turn.command(cmd::OpenWait{{seat, epoch()}});
}

void Phases::add_peer(ParticipantId seat, Turn& turn) {
  peers_.push_back(seat);
  await_peer(seat, turn);
}

void Phases::remove_peer(ParticipantId seat, Turn& turn) {
  std::erase(peers_, seat);
  on(in::ParticipantLeft{seat}, turn);
}

bool Phases::peer_reported(Ticket ticket, Turn& turn) {
  const bool was_awaited = barrier_.awaits(ticket.who);
  barrier_.report(ticket);
  if (!was_awaited || barrier_.awaits(ticket.who)) return false;
  turn.command(cmd::CloseWait{{ticket.who, epoch()}, WaitEnd::reported});
  return true;
}

bool Phases::awaits_own_participants() const {
  return std::ranges::any_of(barrier_.waiting(), [&](ParticipantId who) { return !roster_[who].is_peer; });
}

bool Phases::awaits_peers() const {
  return std::ranges::any_of(barrier_.waiting(), [&](ParticipantId who) { return roster_[who].is_peer; });
}

void Phases::announce(Phase phase, Turn& turn, Tags tags) {
  close_streaming_wait(WaitEnd::interrupted, turn);
  phase_ = phase;
  tags_ = tags;
  began_ = turn.tick.now;
  began_in_game_ = turn.tick.game_now;
  turn.command(cmd::Announce{phase, barrier_.begin(), tags});
  for (const ParticipantId seat : peers_) await_peer(seat, turn);
  turn.wake_next_frame();
}

void Phases::open_streaming_wait(Turn& turn) {
  if (!awaits_streaming_) turn.command(cmd::OpenWait{{streaming_participant, barrier_.epoch()}});
  awaits_streaming_ = true;
}

void Phases::close_streaming_wait(WaitEnd how, Turn& turn) {
  if (awaits_streaming_) turn.command(cmd::CloseWait{{streaming_participant, barrier_.epoch()}, how});
  awaits_streaming_ = false;
}

void Phases::dismiss_own_participants(WaitEnd how, Turn& turn) {
  for (const ParticipantId who : std::vector(barrier_.waiting())) {
    if (!roster_[who].is_peer && barrier_.remove(who)) turn.command(cmd::CloseWait{{who, epoch()}, how});
  }
}

void Phases::dismiss_everyone(WaitEnd how, Turn& turn) {
  while (awaits_participants()) {
    const ParticipantId who = barrier_.waiting().front();
    barrier_.remove(who);
    turn.command(cmd::CloseWait{{who, barrier_.epoch()}, how});
  }
}

void Phases::clean_up(Turn& turn) const {
  for (const ParticipantId who : roster_.ids()) {
    if (roster_[who].alive && tags_.addresses(roster_[who].tags)) turn.command(cmd::CleanUp{who});
  }
}

bool Phases::has_lasted(Duration time, Turn& turn) const {
  if (world_.guards.real_time_timeout) {
    if (turn.tick.now >= began_ + time) return true;
    turn.wake_at(began_ + time);
  } else {
    if (turn.tick.game_now >= began_in_game_ + time) return true;
    turn.wake_at(began_in_game_ + time);
  }
  return false;
}

}  // namespace levelsim::core
