#include "net/client_flow.h"

#include <utility>

namespace levelsim::core {

void ClientFlow::connect(ParticipantId host_seat) { host_seat_ = host_seat; }

void ClientFlow::disconnect() {
  host_seat_ = {};
  if (is_in_session()) state_ = State::cut_off;
}

void ClientFlow::give_up(Turn& turn) {
  turn.command(cmd::Disconnect{host_peer, "the level failed to load, and the host has gone on"});
  disconnect();
}

void ClientFlow::boot(Turn& turn) {
  stages_.begin_boot(turn);
  if (!std::exchange(holds_world_, true)) stages_.hold_world(turn);
  state_ = State::booting;
  latest_.reset();
}

// Puts in the last phase of a transition or a restart that the host will say no more of.
void ClientFlow::close_job(Turn& turn) {
  const Phase phase = phases_.current();
  const Phase last = is_transition(phase) ? Phase::transition_post : Phase::restart_done;
  if (phase <= Phase::ready || phase == last) return;
  stages_.begin(last, phases_.tags(), turn);
  host_epoch_ = {};
  done_ = false;
}

void ClientFlow::wind_down(Turn& turn) {
  if (std::exchange(state_, State::winding_down) == State::cut_off) {
    phases_.forget_peers(turn);
    phases_.dismiss_everyone(WaitEnd::interrupted, turn);
    stages_.leave_levels(turn);
    close_job(turn);
    parts_.levels.update(false, turn);
  }
  if (has_just_begun()) return;
  if (phases_.current() != Phase::ready) stages_.watch(turn);
  if (stages_.is_done()) state_ = State::idle;
}

void ClientFlow::finish_phase(Trouble trouble, Turn& turn) {
  done_ = true;
  if (!host_epoch_ || !has_wait_list(phases_.current())) return;
  append_note(message_, note::Report{host_epoch_, trouble});
  phases_.await_peer(host_seat_, turn);
}

void ClientFlow::watch(Turn& turn) {
  epoch_before_ = phases_.epoch();
  parts_.levels.update(false, turn);
  if (state_ == State::cut_off || state_ == State::winding_down) wind_down(turn);
  if (state_ == State::idle && host_seat_) boot(turn);
  if (state_ == State::idle && phases_.current() != Phase::ready) phases_.announce(Phase::ready, turn);
  if (state_ != State::following || done_) return;
  const Trouble trouble = stages_.watch(turn);
  if (stages_.is_done()) finish_phase(trouble, turn);
}

// The host may have gone on without this client, which has then to finish loading or leave.
bool ClientFlow::has_level(LevelId level, Turn& turn) {
  if (stages_.incoming() != level || parts_.levels.has_failed(level)) {
    give_up(turn);
    return false;
  }
  const bool is_complete = parts_.levels.is_complete(level);
  is_complete ? phases_.close_streaming_wait(WaitEnd::reported, turn) : phases_.open_streaming_wait(turn);
  return is_complete;
}

void ClientFlow::begin(const note::Status& status, Turn& turn) {
  if (status.phase == Phase::transition_pre) {
    stages_.begin_transition(status.incoming, status.tags, turn);
  } else {
    stages_.begin(status.phase, status.tags, turn);
  }
  if (status.phase == Phase::restart_main && parts_.levels.current())
    parts_.tracker.carry_everyone(parts_.levels.entrance(), turn);
  host_epoch_ = status.epoch;
  done_ = status.phase == Phase::ready;
}

bool ClientFlow::follow(const note::Status& status, Turn& turn) {
  if (state_ == State::booting) latest_ = status;
  if (state_ != State::following) return state_ == State::booting;
  if (has_just_begun() || latest_) return false;

  const bool starts_job = status.phase == Phase::transition_pre || status.phase == Phase::restart_notice;
  skipping_ = skipping_ && !starts_job;
  if (skipping_) {
    if (has_wait_list(status.phase)) append_note(message_, note::Report{status.epoch});
    return true;
  }
  const Phase phase = phases_.current();
  const bool is_in_mid_job =
      phase > Phase::ready && phase != Phase::transition_post && phase != Phase::restart_done;
  if (!done_ && !(is_in_mid_job && status.called_off)) return false;
  phases_.dismiss_everyone(done_ ? WaitEnd::reported : WaitEnd::interrupted, turn);
  if (is_in_mid_job && (starts_job || status.phase == Phase::ready)) {
    close_job(turn);
    return false;
  }
  if (status.phase == Phase::transition_main && !has_level(status.current, turn)) return false;
  begin(status, turn);
  return true;
}

void ClientFlow::catch_up(Turn& turn) {
  if (!latest_ || !is_in_session() || has_just_begun()) return;
  const note::Status host = *latest_;
  if (state_ == State::following) {  // it joined in transition.pre, in time to take part
    latest_.reset();
    return begin(host, turn);
  }
  Levels& levels = parts_.levels;
  if (stages_.incoming() && (stages_.incoming() != host.current || boot_offset_ != host.offset)) {
    stages_.leave_levels(turn);
    levels.update(false, turn);
  }
  if (!stages_.incoming() && host.current && !levels.is_any_leaving()) {
    boot_offset_ = host.offset;
    stages_.start_in(host.current, host.offset, turn);
    levels.update(false, turn);
  }
  if (levels.has_failed(stages_.incoming())) return give_up(turn);
  stages_.watch(turn);
  if (!stages_.is_done() || host.phase == Phase::boot) return;

  if (host.current) levels.enter(host.current, turn);
  phases_.announce(Phase::ready, turn);
  append_note(message_, note::CaughtUp{});
  state_ = State::following;
  done_ = true;
  skipping_ = host.phase != Phase::transition_pre;
  if (!skipping_) return;
  if (has_wait_list(host.phase)) append_note(message_, note::Report{host.epoch});
  latest_.reset();
}

}  // namespace levelsim::core
