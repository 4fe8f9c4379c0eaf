#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "levelsim/hash.h"

namespace levelsim {

// Tells a search when two runs have come to one state by different orders.
//
// A run is a function of its other answers and the order in which its timers end, so that history stands for
// all state, a script's too. Only plain reports that follow one another count as a set: no script runs
// between them to see their order, the checks take them alike in any, and the driver speaks for itself.
class OrderHistory {
 public:
  using DriverHash = std::function<std::optional<std::uint64_t>()>;

  explicit OrderHistory(const std::function<void(std::uint64_t)>& on_state)
      : on_state_(on_state), active_(on_state != nullptr) {}

  void follow(DriverHash driver_hash) { driver_hash_ = std::move(driver_hash); }

  // The timer that is ending does nothing but close an open ticket of this phase, or nothing at all.
  void note_plain_report() { is_plain_ = true; }

  void timer_ended(std::uint64_t serial) {
    if (!active_) return;
    if (!std::exchange(is_plain_, false)) return append(serial);
    reports_ += hash_with(0, serial);
    if (const auto driver = driver_hash_()) on_state_(hash_with(hash_with(history_, reports_), *driver));
  }

  // What the driver makes of an order may outlast the state that shows it, so it becomes history.
  void before_tick() {
    if (!active_) return;
    const std::optional<std::uint64_t> driver = driver_hash_();
    active_ = driver.has_value();
    append(driver.value_or(0));
  }

 private:
  void append(std::uint64_t word) {
    history_ = hash_with(hash_with(history_, std::exchange(reports_, 0)), word);
  }

  const std::function<void(std::uint64_t)>& on_state_;
  DriverHash driver_hash_;
  std::uint64_t history_ = 0, reports_ = 0;
  bool active_, is_plain_ = false;
};

}  // namespace levelsim
