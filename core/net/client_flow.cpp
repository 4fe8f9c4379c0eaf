#include "net/client_flow.h"

#include <utility>

namespace levelsim::core {

void ClientFlow::connect(ParticipantId host) { host_ = host; }

void ClientFlow::disconnect() {
  host_ = {};
  if (is_in_session()) state_ = State::cut_off;
}

void ClientFlow::give_up(TickContext& context) {
  context.command(cmd::Disconnect{host_peer, "the level failed to load, and the host has gone on"});
  disconnect();
}

void ClientFlow::boot(TickContext& context) {
  actions_.begin_boot(context);
  if (!std::exchange(holds_world_, true)) actions_.hold_world(context);
  state_ = State::booting;
  latest_.reset();
}

// Puts in the last phase of a transition or a restart that the host will say no more of.
void ClientFlow::close_job(TickContext& context) {
  const Phase phase = phases_.current();
  const Phase last = is_transition(phase) ? Phase::transition_post : Phase::restart_done;
  if (phase <= Phase::ready || phase == last) return;
  actions_.begin(last, phases_.tags(), context);
  host_epoch_ = {};
  done_ = false;
}

void ClientFlow::wind_down(TickContext& context) {
  if (std::exchange(state_, State::winding_down) == State::cut_off) {
    phases_.forget_peers(context);
    phases_.dismiss_everyone(WaitEnd::interrupted, context);
    actions_.leave_levels(context);
    close_job(context);
    systems_.levels.update(false, context);
  }
  if (has_just_begun()) return;
  if (phases_.current() != Phase::ready) actions_.watch(context);
  if (actions_.is_done()) state_ = State::idle;
}

void ClientFlow::finish_phase(Trouble trouble, TickContext& context) {
  done_ = true;
  if (!host_epoch_ || !has_wait_list(phases_.current())) return;
  append_note(message_, note::Report{host_epoch_, trouble});
  phases_.await_peer(host_, context);
}

void ClientFlow::watch(TickContext& context) {
  epoch_before_ = phases_.epoch();
  systems_.levels.update(false, context);
  actions_.follow_reload(context);
  if (state_ == State::cut_off || state_ == State::winding_down) wind_down(context);
  if (state_ == State::idle && host_) boot(context);
  if (state_ == State::idle && phases_.current() != Phase::ready) phases_.announce(Phase::ready, context);
  if (state_ != State::following || done_) return;
  const Trouble trouble = actions_.watch(context);
  if (actions_.is_done()) finish_phase(trouble, context);
}

// The host may have gone on without this client, which has then to finish loading or leave.
bool ClientFlow::has_level(LevelId level, TickContext& context) {
  if (actions_.is_reloading() && actions_.incoming() == level) return true;
  if (actions_.incoming() != level || systems_.levels.has_failed(level)) {
    give_up(context);
    return false;
  }
  const bool is_complete = systems_.levels.is_complete(level);
  is_complete ? phases_.close_streaming_wait(WaitEnd::reported, context)
              : phases_.open_streaming_wait(context);
  return is_complete;
}

void ClientFlow::begin(const note::Status& status, TickContext& context) {
  if (status.phase == Phase::transition_pre) {
    actions_.begin_transition(status.incoming, status.tags, context);
  } else {
    actions_.begin(status.phase, status.tags, context);
  }
  if (status.phase == Phase::restart_main && systems_.levels.current())
    systems_.tracker.carry_everyone(systems_.levels.entrance(), context);
  host_epoch_ = status.epoch;
  done_ = status.phase == Phase::ready;
}

bool ClientFlow::follow(const note::Status& status, TickContext& context) {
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
  phases_.dismiss_everyone(done_ ? WaitEnd::reported : WaitEnd::interrupted, context);
  if (is_in_mid_job && (starts_job || status.phase == Phase::ready)) {
    close_job(context);
    return false;
  }
  if (status.phase == Phase::transition_main && !has_level(status.current, context)) return false;
  begin(status, context);
  return true;
}

void ClientFlow::catch_up(TickContext& context) {
  if (!latest_ || !is_in_session() || has_just_begun()) return;
  const note::Status host = *latest_;
  if (state_ == State::following) {  // the client joined in transition.pre, in time to take part
    latest_.reset();
    return begin(host, context);
  }
  Levels& levels = systems_.levels;
  if (actions_.incoming() && (actions_.incoming() != host.current || boot_offset_ != host.offset)) {
    actions_.leave_levels(context);
    levels.update(false, context);
  }
  if (!actions_.incoming() && host.current && !levels.is_any_leaving()) {
    boot_offset_ = host.offset;
    actions_.start_in(host.current, host.offset, context);
    levels.update(false, context);
  }
  if (levels.has_failed(actions_.incoming())) return give_up(context);
  actions_.watch(context);
  if (!actions_.is_done() || host.phase == Phase::boot) return;

  if (host.current) levels.enter(host.current, context);
  phases_.announce(Phase::ready, context);
  append_note(message_, note::CaughtUp{});
  state_ = State::following;
  done_ = true;
  skipping_ = host.phase != Phase::transition_pre;
  if (!skipping_) return;
  if (has_wait_list(host.phase)) append_note(message_, note::Report{host.epoch});
  latest_.reset();
}

Violation ClientFlow::validate() const {
  if (is_in_session() && !host_) return "a client is in a session without a host";
  if (state_ == State::booting && phases_.current() != Phase::boot) return "a client has left boot too soon";
  if (state_ == State::idle && phases_.current() != Phase::ready) return "an idle client is in mid-phase";
  return {};
}

}  // namespace levelsim::core
