#pragma once

#include "sim/check/ledger/asides.h"
#include "sim/check/ledger/faults.h"
#include "sim/check/sparse.h"

namespace levelsim::check {

// One ticket of the running phase.
struct Wait {
  enum class Handler : std::uint8_t { running, returned, threw, destroyed };

  Name who;
  Time opened_at, closed_at;
  std::optional<WaitEnd> closed;
  Handler handler = Handler::running;
  std::int64_t handler_ended_frame = 0;
};

struct Block : ev::Blocked {
  Time since;
  std::int64_t epoch;
};

struct Pause {
  Name who;
  Time since;
  std::int64_t epoch;
};

// What injected faults, and others' reports, have done to a participant.
struct Strikes {
  std::optional<Fault> delay;  // the latest that kept it from reporting, itself or by way of what it awaited
  std::int64_t delay_epoch = -1;
  EnumMap<Phase, std::optional<Fault>> by_phase;  // the latest in any ticket for each phase
  EnumMap<Phase, bool> skipped;                   // a miscount ended that phase with its ticket open
  bool doomed = false;                            // it is to be destroyed, perhaps in a later phase
};

// The phase, its wait list, and what tasks are suspended on.
class Waits {
 public:
  Waits(const Clock& clock, const Names& names, const Faults& faults)
      : clock_(clock), names_(names), faults_(faults) {}

  Phase phase() const { return phase_; }
  Time phase_began() const { return phase_began_; }
  // Counts phases.
  std::int64_t epoch() const { return epoch_; }

  // Of this phase: every open one, and the first few that have closed.
  const std::vector<Wait>& all() const { return waits_; }
  std::size_t open_count() const { return waits_.size() - closed_count_; }
  // Of the participants that have reported and are no longer among them.
  std::size_t unlisted_reports() const { return unlisted_reports_; }
  const Wait* open(Name who) const;
  const Wait* first_open() const;
  // Those made in this phase, without repeats.
  const std::vector<ev::ExtraReport>& extra_reports() const { return extra_reports_; }
  const ev::ExtraReport* first_stale_report() const {
    const auto found = std::ranges::find(extra_reports_, true, &ev::ExtraReport::stale);
    return found == extra_reports_.end() ? nullptr : &*found;
  }
  Time first_stale_at() const { return first_stale_at_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const std::vector<Pause>& pauses() const { return pauses_; }

  // The injected fault that has held a participant up in that phase or a later one.
  std::optional<Fault> delay_since(Name who, std::int64_t epoch) const;
  std::optional<Fault> fault_behind(const ev::ExtraReport& report) const {
    return strikes_[report.who].by_phase[report.phase];
  }

  void on(const ev::PhaseBegan& e);
  void on(const ev::WaitOpened& e);
  void on(const ev::WaitClosed& e);
  void on(const ev::ExtraReport& e);
  void on(const ev::HandlerEnded& e);
  void on(const ev::ParticipantLeft& e);
  void on(const ev::Blocked& e);
  void on(const ev::Unblocked& e);
  void on(const ev::Paused& e);
  void on(const ev::Resumed& e);
  void on(const ev::FaultInjected& e);
  void on(const ev::PowerCut& e);
  void on(const NameCensus& census) const;

 private:
  Wait* open_in(Phase phase, Name who);
  void delay(Name who, Fault fault);
  void drop_closed();

  const Clock& clock_;
  const Names& names_;
  const Faults& faults_;
  Phase phase_ = Phase::ready;  // so that a log without phases is judged in full
  Time phase_began_;
  std::int64_t epoch_ = 0;
  std::vector<Wait> waits_;
  std::size_t closed_count_ = 0, unlisted_reports_ = 0;
  std::vector<ev::ExtraReport> extra_reports_;
  Time first_stale_at_;
  std::vector<Block> blocks_;
  std::vector<Pause> pauses_;
  Sparse<Name, Strikes> strikes_;
};

}  // namespace levelsim::check
