#include "sim/check/ledger/waits.h"

namespace levelsim::check {
namespace {

// One phase of a log may go on for ever.
constexpr std::size_t most_closed = 64, most_extra_reports = 256;

}  // namespace

const Wait* Waits::open(Name who) const {
  for (const Wait& wait : waits_) {
    if (wait.who == who && !wait.closed) return &wait;
  }
  return nullptr;
}

const Wait* Waits::first_open() const {
  for (const Wait& wait : waits_) {
    if (!wait.closed) return &wait;
  }
  return nullptr;
}

Wait* Waits::open_in(Phase phase, Name who) {
  const Wait* wait = phase == phase_ ? open(who) : nullptr;
  return wait == nullptr ? nullptr : &waits_[static_cast<std::size_t>(wait - waits_.data())];
}

std::optional<Fault> Waits::delay_since(Name who, std::int64_t epoch) const {
  const Strikes& strikes = strikes_[who];
  return strikes.delay_epoch >= epoch ? strikes.delay : std::nullopt;
}

void Waits::delay(Name who, Fault fault) {
  Strikes& strikes = strikes_.touch(who);
  strikes.delay = fault;
  strikes.delay_epoch = epoch_;
}

void Waits::on(const ev::PhaseBegan& e) {
  for (const Wait& wait : waits_) {
    if (wait.closed || extra_reports_.empty()) continue;
    const std::optional<Fault> fault = fault_behind(extra_reports_.front());
    Strikes& strikes = strikes_.touch(wait.who);
    strikes.skipped[phase_] = true;
    if (fault) strikes.by_phase[phase_] = fault;
  }
  phase_ = e.phase;
  phase_began_ = clock_.now;
  ++epoch_;
  waits_.clear();
  closed_count_ = unlisted_reports_ = 0;
  extra_reports_.clear();
}

void Waits::on(const ev::WaitOpened& e) {
  if (e.phase != phase_) on(ev::PhaseBegan{e.phase});  // a game's log may leave the announcement out
  waits_.push_back({e.who, clock_.now});
}

void Waits::on(const ev::WaitClosed& e) {
  if (Wait* wait = open_in(e.phase, e.who)) {
    wait->closed = e.how;
    wait->closed_at = clock_.now;
    if (++closed_count_ == most_closed) drop_closed();
  } else if (strikes_[e.who].skipped[e.phase]) {
    // Its report is stale in turn, through no fault of its own.
    strikes_.touch(e.who).skipped[e.phase] = false;
    if (e.how == WaitEnd::reported) on(ev::ExtraReport{e.who, e.phase, WaitEnd::interrupted, true});
  }
}

void Waits::drop_closed() {
  closed_count_ = 0;
  std::vector<Wait> kept;
  for (const Wait& wait : waits_) {
    if (!wait.closed || closed_count_ < most_closed / 4) {
      kept.push_back(wait);
      closed_count_ += wait.closed ? 1 : 0;
    } else if (wait.closed == WaitEnd::reported && names_[wait.who] != streaming_name) {
      ++unlisted_reports_;
    }
  }
  waits_ = std::move(kept);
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
  Wait* wait = open_in(e.phase, e.who);
  if (wait == nullptr || wait->handler != Wait::Handler::running) return;
  wait->handler = e.threw ? Wait::Handler::threw : Wait::Handler::returned;
  wait->handler_ended_frame = clock_.frame;
}

void Waits::on(const ev::ParticipantLeft& e) {
  if (Wait* wait = open_in(phase_, e.who)) {
    wait->handler = Wait::Handler::destroyed;
    wait->handler_ended_frame = clock_.frame;
  }
  if (strikes_[e.who].doomed) {
    strikes_.touch(e.who).doomed = false;
    delay(e.who, Fault::destroyed);
  }
  std::erase_if(blocks_, [&](const Block& block) { return block.who == e.who; });
}

void Waits::on(const ev::Blocked& e) { blocks_.push_back({e, clock_.now, epoch_}); }

void Waits::on(const ev::Unblocked& e) {
  const auto found = std::ranges::find_if(blocks_, [&](const Block& block) {
    return block.who == e.who && block.awaited == e.awaited && block.on == e.on;
  });
  if (found == blocks_.end()) return;
  std::optional<Fault> inherited;
  if (e.awaited == Awaited::participant) inherited = delay_since(e.on, epoch_);
  if (e.awaited == Awaited::scene) inherited = faults_.delaying_loads_since(found->since);
  if (inherited && !delay_since(e.who, epoch_)) delay(e.who, *inherited);
  blocks_.erase(found);
}

void Waits::on(const ev::Paused& e) {
  if (std::ranges::find(pauses_, e.who, &Pause::who) == pauses_.end()) {
    pauses_.push_back({e.who, clock_.now, epoch_});
  }
}

void Waits::on(const ev::Resumed& e) {
  std::erase_if(pauses_, [&](const Pause& pause) { return pause.who == e.who; });
}

void Waits::on(const ev::FaultInjected& e) {
  if (!e.who) return;
  strikes_.touch(e.who).by_phase[phase_] = e.fault;
  if (e.fault == Fault::destroyed) strikes_.touch(e.who).doomed = true;
  if (e.fault != Fault::twice) delay(e.who, e.fault);
}

void Waits::on(const ev::PowerCut& /*e*/) {
  waits_.clear();
  on(ev::PhaseBegan{Phase::boot});
  pauses_.clear();
  // The scenario runs outside the machine.
  std::erase_if(blocks_, [&](const Block& block) { return names_[block.who] != scenario_name; });
}

void Waits::on(const NameCensus& census) const {
  for (const Wait& wait : waits_) census.keep(wait.who);
  for (const ev::ExtraReport& report : extra_reports_) census.keep(report.who);
  for (const Pause& pause : pauses_) census.keep(pause.who);
  for (const auto& struck : strikes_) census.keep(struck.key);
  for (const Block& block : blocks_) {
    census.keep(block.who);
    census.keep(block.on);
  }
}

}  // namespace levelsim::check
