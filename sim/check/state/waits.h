#pragma once

#include <list>
#include <map>

#include "sim/check/sparse.h"
#include "sim/check/state/faults.h"
#include "sim/check/state/log_signals.h"

namespace levelsim::check {

// An open ticket of the running phase.
struct Wait {
  // `threw` is an injected fault or a log's word; `failed` is an error in the game's Lua.
  enum class Handler : std::uint8_t { running, returned, threw, failed, destroyed };

  Name who;
  Time opened_at;
  Handler handler = Handler::running;
  std::int64_t handler_ended_frame = 0;
};

struct Report {
  Name who;
  Duration took;
};

// Items in the order of their adding, which can be found and removed by their `who` in logarithmic time.
template <class Item>
class ListByName {
 public:
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  std::size_t count(Name who) const { return index_.count(who); }

  void add(const Item& item) { index_.emplace(item.who, items_.insert(items_.end(), item)); }
  // The first item of that name that matches, or null.
  template <class Matches>
  Item* find(Name who, const Matches& matches) const {
    for (auto entry = index_.lower_bound(who); entry != index_.end() && entry->first == who; ++entry) {
      if (matches(*entry->second)) return &*entry->second;
    }
    return nullptr;
  }
  Item* find(Name who) const {
    return find(who, [](const Item& /*item*/) { return true; });
  }
  void erase(const Item& item) {
    auto entry = index_.lower_bound(item.who);
    while (&*entry->second != &item) ++entry;
    items_.erase(entry->second);
    index_.erase(entry);
  }
  void clear() {
    items_.clear();
    index_.clear();
  }

 private:
  std::list<Item> items_;
  std::multimap<Name, typename std::list<Item>::iterator> index_;
};

struct Block : ev::Blocked {
  Time since;
  std::int64_t epoch;
};

struct Pause : ev::Paused {
  Time since;
  std::int64_t epoch;
};

// What injected faults, and others' reports, have done to a participant.
struct FaultEffects {
  std::optional<Fault> delay;  // the latest fault that held its report up, directly or through a wait
  std::int64_t delay_epoch = -1;
  EnumMap<Phase, std::optional<Fault>> by_phase;  // the latest fault in any ticket of each phase
  EnumMap<Phase, bool> skipped;                   // a miscount ended that phase with its ticket open
  bool to_be_destroyed = false;                   // it is to be destroyed, perhaps in a later phase
};

// The phase, its wait list, and what tasks are suspended on.
class Waits {
 public:
  Waits(const Clock& clock, const Names& names, const Faults& faults)
      : clock_(clock), names_(names), faults_(faults) {}

  Phase phase() const { return phase_; }
  Time phase_began() const { return phase_began_; }
  // A number that rises with each phase.
  std::int64_t epoch() const { return epoch_; }

  // The open tickets of this phase, the oldest first.
  const ListByName<Wait>& all() const { return waits_; }
  std::size_t open_count() const { return waits_.size(); }
  const Wait* open(Name who) const { return waits_.find(who); }
  const Wait* first_open() const { return waits_.empty() ? nullptr : &*waits_.begin(); }
  // The first few participants to report in this phase, and how many more have.
  const std::vector<Report>& reports() const { return reports_; }
  std::size_t unlisted_reports() const { return unlisted_reports_; }
  // The stale reports of this phase, without repeats.
  const std::vector<ev::ExtraReport>& extra_reports() const { return extra_reports_; }
  const ev::ExtraReport* first_stale_report() const {
    const auto found = std::ranges::find(extra_reports_, true, &ev::ExtraReport::stale);
    return found == extra_reports_.end() ? nullptr : &*found;
  }
  Time first_stale_at() const { return first_stale_at_; }
  const ListByName<Block>& blocks() const { return blocks_; }
  const std::vector<Pause>& pauses() const { return pauses_; }

  // The injected fault that has held a participant up in that phase or a later one.
  std::optional<Fault> delay_since(Name who, std::int64_t epoch) const;
  std::optional<Fault> fault_behind(const ev::ExtraReport& report) const {
    return effects_[report.who].by_phase[report.phase];
  }

  void on(const ev::PhaseBegan& e);
  void on(const ev::WaitOpened& e);
  void on(const ev::WaitClosed& e);
  void on(const ev::ExtraReport& e);
  void on(const ev::HandlerEnded& e);
  void on(const ev::ScriptError& e) { last_failed_ = e.who; }
  void on(const ev::ParticipantLeft& e);
  void on(const ev::Blocked& e);
  void on(const ev::Unblocked& e);
  void on(const ev::Paused& e);
  void on(const ev::Resumed& e);
  void on(const ev::FaultInjected& e);
  void on(const ev::PowerCut& e);
  void on(const NamesInUse& names_in_use) const;

 private:
  Wait* open_in(Phase phase, Name who);
  void delay(Name who, Fault fault);

  const Clock& clock_;
  const Names& names_;
  const Faults& faults_;
  Phase phase_ = Phase::ready;  // so that a log without phases is judged in full
  Time phase_began_;
  std::int64_t epoch_ = 0;
  ListByName<Wait> waits_;
  std::vector<Report> reports_;
  std::size_t unlisted_reports_ = 0;
  Name last_failed_;  // whose Lua has just raised an error
  std::vector<ev::ExtraReport> extra_reports_;
  Time first_stale_at_;
  ListByName<Block> blocks_;
  std::vector<Pause> pauses_;
  Sparse<Name, FaultEffects> effects_;
};

}  // namespace levelsim::check
