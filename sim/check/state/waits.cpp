#include "sim/check/state/waits.h"

namespace levelsim::check {
namespace {

// One phase of a log may go on for ever.
constexpr std::size_t most_reports = 6, most_extra_reports = 256;

}  // namespace

Wait* Waits::open_in(Phase phase, Name who) { return phase == phase_ ? waits_.find(who) : nullptr; }

std::optional<Fault> Waits::delay_since(Name who, std::int64_t epoch) const {
  const FaultEffects& effects = effects_[who];
  return effects.delay_epoch >= epoch ? effects.delay : std::nullopt;
}

void Waits::delay(Name who, Fault fault) {
  FaultEffects& effects = effects_.touch(who);
  effects.delay = fault;
  effects.delay_epoch = epoch_;
}

void Waits::on(const ev::PhaseBegan& e) {
  for (const Wait& wait : waits_) {
    if (extra_reports_.empty()) break;
    const std::optional<Fault> fault = fault_behind(extra_reports_.front());
    FaultEffects& effects = effects_.touch(wait.who);
    effects.skipped[phase_] = true;
    if (fault) effects.by_phase[phase_] = fault;
  }
  phase_ = e.phase;
  phase_began_ = clock_.now;
  ++epoch_;
  waits_.clear();
  reports_.clear();
  unlisted_reports_ = 0;
  extra_reports_.clear();
}

void Waits::on(const ev::WaitOpened& e) {
  if (e.phase != phase_) on(ev::PhaseBegan{e.phase});  // a game's log may leave the announcement out
  waits_.add({e.who, clock_.now});
}

void Waits::on(const ev::WaitClosed& e) {
  if (Wait* wait = open_in(e.phase, e.who)) {
    if (e.how == WaitEnd::reported && names_[e.who] != streaming_name) {
      if (reports_.size() < most_reports) {
        reports_.push_back({e.who, clock_.now - wait->opened_at});
      } else {
        ++unlisted_reports_;
      }
    }
    waits_.erase(*wait);
  } else if (effects_[e.who].skipped[e.phase]) {
    // The skipped participant's report is stale in turn, through no fault of its own.
    effects_.touch(e.who).skipped[e.phase] = false;
    if (e.how == WaitEnd::reported) on(ev::ExtraReport{e.who, e.phase, WaitEnd::interrupted, true});
  }
}

void Waits::on(const ev::ExtraReport& e) {
  if (extra_reports_.size() == most_extra_reports) return;
  if (e.stale && first_stale_report() == nullptr) first_stale_at_ = clock_.now;
  const auto same = [&](const ev::ExtraReport& other) {
    return other.who == e.who && other.phase == e.phase && other.closed == e.closed && other.stale == e.stale;
  };
  if (std::ranges::none_of(extra_reports_, same)) extra_reports_.push_back(e);
}

void Waits::on(const ev::HandlerEnded& e) {
  const bool failed = std::exchange(last_failed_, {}) == e.who;
  Wait* wait = open_in(e.phase, e.who);
  if (wait == nullptr || wait->handler != Wait::Handler::running) return;
  wait->handler = !e.threw ? Wait::Handler::returned : failed ? Wait::Handler::failed : Wait::Handler::threw;
  wait->handler_ended_frame = clock_.frame;
}

void Waits::on(const ev::ParticipantLeft& e) {
  if (Wait* wait = open_in(phase_, e.who)) {
    wait->handler = Wait::Handler::destroyed;
    wait->handler_ended_frame = clock_.frame;
  }
  if (effects_[e.who].to_be_destroyed) {
    effects_.touch(e.who).to_be_destroyed = false;
    delay(e.who, Fault::destroyed);
  }
  while (const Block* block = blocks_.find(e.who)) blocks_.erase(*block);
}

void Waits::on(const ev::Blocked& e) { blocks_.add({e, clock_.now, epoch_}); }

void Waits::on(const ev::Unblocked& e) {
  const Block* found =
      blocks_.find(e.who, [&](const Block& block) { return block.awaited == e.awaited && block.on == e.on; });
  if (found == nullptr) return;
  std::optional<Fault> inherited;
  if (e.awaited == Awaited::participant) inherited = delay_since(e.on, epoch_);
  if (e.awaited == Awaited::scene) inherited = faults_.delaying_loads_since(found->since);
  if (inherited && !delay_since(e.who, epoch_)) delay(e.who, *inherited);
  blocks_.erase(*found);
}

void Waits::on(const ev::Paused& e) {
  const auto held = std::ranges::find(pauses_, e.who, &Pause::who);
  if (held == pauses_.end()) {
    pauses_.push_back({e, clock_.now, epoch_});
  } else if (e.by) {
    static_cast<ev::Paused&>(*held) = e;
  }
}

void Waits::on(const ev::Resumed& e) {
  std::erase_if(pauses_, [&](const Pause& pause) { return pause.who == e.who; });
}

void Waits::on(const ev::FaultInjected& e) {
  if (!e.who) return;
  last_failed_ = {};
  effects_.touch(e.who).by_phase[phase_] = e.fault;
  if (e.fault == Fault::destroyed) effects_.touch(e.who).to_be_destroyed = true;
  if (e.fault != Fault::twice) delay(e.who, e.fault);
}

void Waits::on(const ev::PowerCut& /*e*/) {
  waits_.clear();
  on(ev::PhaseBegan{Phase::boot});
  pauses_.clear();
  // The scenario runs outside the machine.
  for (auto next = blocks_.begin(); next != blocks_.end();) {
    if (const Block& block = *next++; names_[block.who] != scenario_name) blocks_.erase(block);
  }
}

void Waits::on(const NamesInUse& names_in_use) const {
  for (const Wait& wait : waits_) names_in_use.keep(wait.who);
  for (const ev::ExtraReport& report : extra_reports_) names_in_use.keep(report.who);
  for (const Report& report : reports_) names_in_use.keep(report.who);
  for (const Pause& pause : pauses_) {
    for (const Name name : {pause.who, pause.by, pause.where}) names_in_use.keep(name);
  }
  names_in_use.keep(last_failed_);
  for (const auto& struck : effects_) names_in_use.keep(struck.key);
  for (const Block& block : blocks_) {
    names_in_use.keep(block.who);
    names_in_use.keep(block.on);
  }
}

}  // namespace levelsim::check
