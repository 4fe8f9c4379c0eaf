#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "sim/runtime/clock.h"
#include "sim/runtime/order_history.h"

namespace levelsim {

// Callbacks run only from the scheduler, one after another, never inside the call that set them up.
using Callback = std::function<void()>;
using Done = std::function<void(bool ok)>;

// Stays harmless after its wait is over.
struct WaitId {
  enum class Kind : std::uint8_t { none, real, game, condition };
  Kind kind = Kind::none;
  Duration due{};
  std::uint64_t serial = 0;
};

// What a predicate found and, if it does not hold yet, what could change that between two events.
enum class PredicateResult : std::uint8_t { holds, steady, follows_players, follows_time };

// Who is kept waiting by what: the `blocked` and `unblocked` events of a wait.
struct Blocker {
  Name who;
  Awaited awaited;
  Name on;
};

class Scheduler {
 public:
  Scheduler(const Clock& clock, Journal& journal, ChoiceSource& choices, OrderHistory& order_history)
      : clock_(clock), journal_(journal), choices_(choices), order_history_(order_history) {}

  // In this frame, after what is already in line.
  void soon(Callback callback) { ready_.push_back(std::move(callback)); }
  void soon(Done done, bool ok);
  // In the first later frame that starts at or after the time. So a zero wait lasts one frame.
  WaitId after(Duration delay, Callback callback);
  WaitId after_game(Duration delay, Callback callback, std::optional<Blocker> blocker = {});
  // The predicate is judged once a frame, at the frame's end, and must change nothing.
  WaitId until(std::function<PredicateResult()> predicate, Callback callback,
               std::optional<Blocker> blocker = {});
  void cancel(WaitId wait);
  // Whether a wait for a time has yet to end.
  bool is_pending(WaitId wait) { return timers(wait.kind).contains({wait.due, wait.serial}); }

  // From now on, waits that end in one frame end in a chosen order, not by their times.
  void shuffle() { order_ = choices_.stream("order"); }

  // The run loop's side.
  void start_due_timers() {
    if (next_timer() <= clock_.now() || clock_.is_paused()) end_timers();
  }
  void drain() {
    while (!ready_.empty()) run_next();
  }
  void judge_conditions() {
    most_restless_ = PredicateResult::steady;
    if (!conditions_.empty()) judge_each_condition();
  }
  // When a task next runs of itself. A time not after now means the next frame.
  Time next_change() const { return ready_.empty() ? next_timer() : Time{}; }
  // Whether a predicate must be judged in the next frame even if nothing happens in it.
  bool is_polling(bool players_move) const {
    return !conditions_.empty() && (most_restless_ == PredicateResult::follows_time ||
                                    (most_restless_ == PredicateResult::follows_players && players_move));
  }
  bool has_conditions() const { return !conditions_.empty(); }
  Time last_condition_met() const { return last_met_; }

 private:
  struct Wait {
    Callback callback;
    std::optional<Blocker> blocker;
  };
  struct Condition : Wait {
    std::function<PredicateResult()> predicate;
    bool cancelled = false;
  };
  using Timers = std::map<std::pair<Duration, std::uint64_t>, Wait>;

  WaitId add_timer(WaitId::Kind kind, Duration due, Wait wait);
  Time next_timer() const {
    const Time real = real_timers_.empty() ? never : Time(real_timers_.begin()->first.first);
    if (game_timers_.empty()) return real;
    return std::min(real, clock_.real_time_of(GameTime(game_timers_.begin()->first.first)));
  }
  void end_timers();
  void run_next();
  void judge_each_condition();
  void collect_due(WaitId::Kind kind, Duration now);
  Timers& timers(WaitId::Kind kind) { return kind == WaitId::Kind::real ? real_timers_ : game_timers_; }
  void block(const Wait& wait);
  void unblock(const Wait& wait);

  const Clock& clock_;
  Journal& journal_;
  ChoiceSource& choices_;
  OrderHistory& order_history_;
  StreamId order_;
  std::deque<Callback> ready_;
  Timers real_timers_, game_timers_;
  std::vector<WaitId> due_;
  std::map<std::uint64_t, Condition> conditions_;
  std::uint64_t serial_ = 0;
  Time last_met_;
  PredicateResult most_restless_ = PredicateResult::steady;  // of the conditions as last judged
};

}  // namespace levelsim
