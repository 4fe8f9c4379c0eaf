#pragma once

#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// Measures the time behind each loading screen, and reports one that lasts longer than `checks.load_time`.
class SlowLoad : public Check {
 public:
  using Check::Check;

  void before(const ev::PhaseBegan& e) {
    count_time();
    if (e.phase == Phase::ready && run_state.loading_screen.is_up() && load_) judge(*load_);
  }
  void on(const ev::PhaseBegan& e) {
    if (!run_state.loading_screen.is_up()) return;
    if (!load_ || load_->is_over) load_ = Load{.since = now(), .is_restart = is_restart(e.phase)};
  }
  void before(const ev::Paused& /*e*/) { count_time(); }
  void before(const ev::Resumed& /*e*/) { count_time(); }
  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request != nullptr && request->level && e.outcome == Outcome::started) destination_ = request->level;
  }
  void on(const ev::Entered& e) { destination_ = e.level; }

  void on(const ev::Frames& e) {
    if (!load_ || e.cost <= run_state.platform.frame.budget()) return;
    const bool is_last = run_state.loading_screen.is_last_frame(e);
    if (load_->is_over && !is_last) return;
    for (const Cause& cause : e.causes) {
      if (cause.cost > load_->dearest.cost && cause.work != WorkKind::base) load_->dearest = cause;
    }
    if (!is_last) return;
    load_->took += e.length;
    judge(*load_);
  }
  void on(const ev::PowerCut& /*e*/) { load_.reset(); }

  void conclude(RunResult& run_result) { run_result.load_times = std::move(longest_); }

 private:
  struct Load {
    Time since;
    bool is_restart = false, is_over = false;
    Duration took{};
    Cause dearest;  // in its long frames
  };

  // A fade that stands still while the player has paused the game is no load time.
  void count_time() {
    const Duration passed = now() - std::exchange(counted_to_, now());
    const auto is_players = [](const Pause& pause) { return !pause.by; };
    if (!load_ || load_->is_over) return;
    const Wait* wait = run_state.waits.first_open();
    const bool is_loading = wait == nullptr || name(wait->who) == streaming_name;
    if (is_loading || std::ranges::none_of(run_state.waits.pauses(), is_players)) load_->took += passed;
  }

  void judge(Load& load) {
    load.is_over = true;
    const std::string_view subject = load.is_restart ? "restart"
                                     : destination_  ? name(destination_)
                                                     : "transition";
    Duration& longest = longest_[std::string(subject)];
    longest = std::max(longest, load.took);
    const std::optional<Duration>& limit = run_state.setup.checks.load_time;
    if (!limit || load.took <= *limit) return;

    const std::optional<Fault> fault = run_state.faults.since(
        load.since, {Fault::disk_stall, Fault::read_error, Fault::memory_pressure, Fault::slow_client,
                     Fault::frame_spike, Fault::silent, Fault::late, Fault::throws, Fault::destroyed});
    const FindingFacts facts{FindingKind::slow_load, subject, load.since, fault, load.took.count()};
    const auto explain = [&] {
      const auto [took, allowed] = told_apart(load.took, *limit);
      return Explanation{
          fmt::format(
              "slow load at {}: the loading screen for {}{} lasted {}, but checks.load_time allows {}{}",
              to_text(load.since), load.is_restart || !destination_ ? "the " : "", subject, took, allowed,
              load.dearest.cost > 0s ? "; its longest step was " + describe(run_state, load.dearest) : ""),
          "Make the level smaller, keep what levels share loaded, or shorten what the change waits for."};
    };
    fault ? findings.excuse(facts, explain) : findings.report(facts, explain);
  }

  std::optional<Load> load_;  // the latest
  Time counted_to_;
  LevelId destination_;
  std::map<std::string, Duration> longest_;
};

}  // namespace levelsim::check
