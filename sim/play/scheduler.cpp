#include "sim/play/scheduler.h"

namespace levelsim {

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

WaitId Scheduler::until(std::function<Reading()> predicate, Callback callback,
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
  for (auto next = due_.begin(); next != due_.end(); ++next) {
    if (order_) {
      const auto left = static_cast<std::uint64_t>(due_.end() - next);
      const auto chosen = next + static_cast<std::ptrdiff_t>(choices_.below(order_, "next", left));
      std::rotate(next, chosen, chosen + 1);
    }
    // An earlier one may have cancelled it.
    if (const auto timer = timers(next->kind).extract({next->due, next->serial})) {
      unblock(timer.mapped());
      timer.mapped().callback();
      drain();
    }
    trail_.timer_ended(next->serial);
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
    const Reading reading = next->second.cancelled ? Reading::steady : next->second.predicate();
    if (next->second.cancelled) {
      next = conditions_.erase(next);
    } else if (reading == Reading::holds) {
      const auto condition = conditions_.extract(next++);
      unblock(condition.mapped());
      condition.mapped().callback();
      drain();
      // It may have changed what the others read, and those it has added are yet to be judged.
      most_restless_ = Reading::follows_time;
      last_met_ = clock_.now();
    } else {
      most_restless_ = std::max(most_restless_, reading);
      ++next;
    }
  }
}

}  // namespace levelsim
