#include "sim/runtime/scheduler.h"

#include <bit>
namespace levelsim {

namespace {

// The places in a list that have not been taken yet. It is a Fenwick tree, so that taking them all in any
// order is not quadratic.
class RemainingPlaces {
 public:
  explicit RemainingPlaces(std::size_t count) : counts_(count + 1) {
    for (std::size_t i = 1; i <= count; ++i) counts_[i] = lowest_bit(i);
  }

  // Takes the place that has `rank` remaining ones before it.
  std::size_t take(std::size_t rank) {
    std::size_t place = 0;
    for (std::size_t step = std::bit_floor(counts_.size()); step > 0; step /= 2) {
      if (place + step >= counts_.size() || counts_[place + step] > rank) continue;
      place += step;
      rank -= counts_[place];
    }
    for (std::size_t i = place + 1; i < counts_.size(); i += lowest_bit(i)) --counts_[i];
    return place;
  }

 private:
  static std::size_t lowest_bit(std::size_t number) { return number & ~(number - 1); }

  std::vector<std::size_t> counts_;
};

}  // namespace

void Scheduler::block(const Wait& wait) {
  if (wait.blocker) journal_.emit(ev::Blocked{wait.blocker->who, wait.blocker->awaited, wait.blocker->on});
}

void Scheduler::unblock(const Wait& wait) {
  if (wait.blocker) journal_.emit(ev::Unblocked{wait.blocker->who, wait.blocker->awaited, wait.blocker->on});
}

void Scheduler::soon(Done done, bool ok) {
  if (done) soon([done = std::move(done), ok] { done(ok); });
}

WaitId Scheduler::add_timer(WaitId::Kind kind, Duration due, Wait wait) {
  block(wait);
  timers(kind).emplace(std::pair(due, ++serial_), std::move(wait));
  return {kind, due, serial_};
}

WaitId Scheduler::after(Duration delay, Callback callback) {
  return add_timer(WaitId::Kind::real, clock_.now().time_since_epoch() + std::max(delay, 1ns),
                   {std::move(callback)});
}

WaitId Scheduler::after_game(Duration delay, Callback callback, std::optional<Blocker> blocker) {
  return add_timer(WaitId::Kind::game, clock_.game_now().time_since_epoch() + std::max(delay, 1ns),
                   {std::move(callback), blocker});
}

WaitId Scheduler::until(std::function<PredicateResult()> predicate, Callback callback,
                        std::optional<Blocker> blocker) {
  block(conditions_.emplace(++serial_, Condition{{std::move(callback), blocker}, std::move(predicate)})
            .first->second);
  return {WaitId::Kind::condition, {}, serial_};
}

void Scheduler::cancel(WaitId wait) {
  if (wait.kind == WaitId::Kind::condition) {
    // It is only marked, because it may be the one being judged.
    const auto found = conditions_.find(wait.serial);
    if (found == conditions_.end() || found->second.cancelled) return;
    found->second.cancelled = true;
    unblock(found->second);
  } else if (wait.kind != WaitId::Kind::none) {
    if (const auto timer = timers(wait.kind).extract({wait.due, wait.serial})) unblock(timer.mapped());
  }
}

void Scheduler::collect_due(WaitId::Kind kind, Duration now) {
  for (const auto& [key, wait] : timers(kind)) {
    if (key.first > now) break;
    due_.push_back({kind, key.first, key.second});
  }
}

void Scheduler::end_timers() {
  due_.clear();
  collect_due(WaitId::Kind::real, clock_.now().time_since_epoch());
  collect_due(WaitId::Kind::game, clock_.game_now().time_since_epoch());
  std::optional<RemainingPlaces> places;
  if (order_ && due_.size() > 1) places.emplace(due_.size());
  for (std::size_t i = 0; i < due_.size(); ++i) {
    const WaitId next = due_[places ? places->take(choices_.below(order_, "next", due_.size() - i)) : i];
    // An earlier one may have cancelled it.
    if (const auto timer = timers(next.kind).extract({next.due, next.serial})) {
      unblock(timer.mapped());
      timer.mapped().callback();
      drain();
    }
    order_history_.timer_ended(next.serial);
  }
}

void Scheduler::run_next() {
  const Callback callback = std::move(ready_.front());
  ready_.pop_front();
  callback();
}

void Scheduler::judge_each_condition() {
  const std::uint64_t last = serial_;
  for (auto next = conditions_.begin(); next != conditions_.end() && next->first <= last;) {
    const PredicateResult reading =
        next->second.cancelled ? PredicateResult::steady : next->second.predicate();
    if (next->second.cancelled) {
      next = conditions_.erase(next);
    } else if (reading == PredicateResult::holds) {
      const auto condition = conditions_.extract(next++);
      unblock(condition.mapped());
      condition.mapped().callback();
      drain();
      // It may have changed what the others read, and those it has added are yet to be judged.
      most_restless_ = PredicateResult::follows_time;
      last_met_ = clock_.now();
    } else {
      most_restless_ = std::max(most_restless_, reading);
      ++next;
    }
  }
}

}  // namespace levelsim
