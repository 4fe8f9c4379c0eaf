#pragma once

#include "sim/check/check.h"
#include "sim/check/frame_histogram.h"

namespace levelsim::check {

// Gathers the figures of a RunResult that belong to no check.
class Statistics : public Check {
 public:
  using Check::Check;

  void on(const ev::Frames& e) {
    if (run_state.loading_screen.hides(e) || e.count <= 0) return;
    if (e.cost + e.spread > worst_cost_) {
      const CostliestFrame costliest(e);
      const ev::Frames& frame = costliest.frame;
      if (frame.cost > worst_cost_)
        frames_.worst = {frame.start, worst_cost_ = frame.cost, dearest_first(frame.causes)};
    }
    histogram_.add(e);
    frames_.volume_tests += e.volume_tests * e.count;
    frames_.most_volume_tests = std::max(frames_.most_volume_tests, e.volume_tests);
    for (const Cause& cause : e.causes) {
      if (cause.work == WorkKind::volume_tests) frames_.volume_test_time += cause.cost * e.count;
    }
  }
  void on(const ev::Memory& e) { peak_memory_ = std::max(peak_memory_, e.bytes); }
  void on(const ev::Acted& /*e*/) { ++actions_; }
  void on(const ev::FaultInjected& /*e*/) { ++faults_; }

  void before(const ev::PhaseBegan& e) {
    measure_phase();
    if (e.phase == Phase::transition_pre) transition_began_ = now();
  }
  void before(const ev::PowerCut& /*e*/) { measure_phase(); }

  void conclude(RunResult& run_result) {
    measure_phase();
    run_result.simulated = now().time_since_epoch();
    run_result.steps = actions_ + faults_;
    run_result.faults = faults_;
    frames_.histogram = histogram_.take();
    for (auto over = frames_.histogram.upper_bound(budget_); over != frames_.histogram.end(); ++over)
      frames_.over_budget += over->second;
    run_result.frames = std::move(frames_);
    run_result.peak_memory = peak_memory_;
    run_result.boot_time = boot_time_;
    run_result.longest_transition = longest_transition_;
  }

 private:
  void measure_phase() {
    const Phase phase = run_state.waits.phase();
    if (phase == Phase::boot) boot_time_ = std::max(boot_time_, now() - run_state.waits.phase_began());
    if (is_transition(phase)) longest_transition_ = std::max(longest_transition_, now() - transition_began_);
  }

  Duration budget_ = run_state.platform.frame.budget();
  FrameStats frames_;
  FrameHistogram histogram_;
  Duration worst_cost_ = Duration::min();
  Bytes peak_memory_;
  std::int64_t actions_ = 0, faults_ = 0;
  Time transition_began_;
  Duration boot_time_{}, longest_transition_{};
};

}  // namespace levelsim::check
