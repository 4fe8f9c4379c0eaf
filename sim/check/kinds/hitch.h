#pragma once

#include "sim/check/check.h"
#include "sim/check/frame_histogram.h"

namespace levelsim::check {

// A frame of play cost more than its budget.
class Hitch : public Check {
 public:
  using Check::Check;

  void on(const ev::Frames& e) {
    if (e.cost + e.spread > budget_ && !run_state.loading_screen.hides(e)) judge(CostliestFrame(e).frame);
  }

 private:
  void judge(const ev::Frames& e) {
    Duration own = e.cost, assumed{}, stalled{};
    for (const Cause& cause : e.causes) {
      if (cause.work == WorkKind::spike) {
        own -= cause.cost;
      } else if (run_state.platform.assumed[cause.work]) {
        assumed += cause.cost;
      }
      if (cause.work == WorkKind::stall) stalled += cause.cost;
    }
    if (own <= budget_) return;
    // A preset's figure may be off by a factor of four, but not by more.
    const bool estimate = own - assumed + assumed / 4 <= budget_;
    Cause culprit = largest_contributor(e.causes);
    if (culprit.cost == 0s) culprit = most_numerous(e.causes);
    const bool is_explained = culprit.cost > 0s || culprit.work != WorkKind::base;
    const std::string_view subject = culprit.scene  ? name(culprit.scene)
                                     : is_explained ? name_of(culprit.work)
                                                    : "frame";
    std::optional<Fault> fault;
    if (own - stalled <= budget_) fault = run_state.faults.since(e.start, {Fault::disk_stall});
    const Severity severity = estimate ? Severity::warning : Severity::error;
    findings.report({FindingKind::hitch, subject, e.start, fault, own.count(), severity}, [&] {
      const auto [took, allowed] = told_apart(e.cost, budget_);
      return Explanation{
          fmt::format("hitch at {}: a frame took {}, over its budget of {}{}{}", to_text(e.start), took,
                      allowed, breakdown(e.causes),
                      estimate ? "; this is an estimate from the preset's assumed costs" : ""),
          fmt::format(
              "{}{}.",
              is_explained ? cure(dearest_kind(e.causes, culprit))
                           : "Add `causes` to the log's frames events, to learn which work to spread",
              estimate ? ". First put your own costs under `platform`, to see whether it is real" : "")};
    });
  }

  // A scene with all its work and the dearest kind of it, or a kind of work that belongs to no scene.
  Cause largest_contributor(std::span<const Cause> causes) {
    const auto owner = [](const Cause& cause) {
      return std::pair(cause.scene, cause.scene ? WorkKind::base : cause.work);
    };
    sorted_.assign(causes.begin(), causes.end());
    std::ranges::sort(sorted_, {},
                      [&](const Cause& cause) { return std::tuple(owner(cause), -cause.cost, cause.work); });
    Cause largest;
    for (std::size_t i = 0; i < sorted_.size();) {
      Cause sum = sorted_[i];
      while (++i < sorted_.size() && owner(sorted_[i]) == owner(sum)) sum.cost += sorted_[i].cost;
      const bool excused = sum.work == WorkKind::spike || (sum.work == WorkKind::base && sum.cost <= budget_);
      if (!excused && sum.cost > largest.cost) largest = sum;
    }
    return largest;
  }

  // A game's log may say what was done in a frame, and not what each part of it cost.
  static Cause most_numerous(std::span<const Cause> causes) {
    Cause most{.count = -1};
    for (const Cause& cause : causes) {
      if (cause.cost == 0s && cause.work != WorkKind::base && cause.count > most.count) most = cause;
    }
    return most;
  }

  // Many small scenes can outweigh the largest with work of another kind, which is then the one to cure.
  static Cause dearest_kind(std::span<const Cause> causes, Cause culprit) {
    EnumMap<WorkKind, Duration> totals;
    const auto by_cure = [](WorkKind work) { return work == WorkKind::scripts ? WorkKind::objects : work; };
    for (const Cause& cause : causes) totals[by_cure(cause.work)] += cause.cost;
    totals[WorkKind::spike] = 0s;
    if (culprit.work != WorkKind::base) totals[WorkKind::base] = 0s;
    for (const WorkKind work : all_of<WorkKind>()) {
      if (totals[work] > totals[by_cure(culprit.work)]) culprit = {.work = work};
    }
    return culprit;
  }

  std::string breakdown(std::span<const Cause> causes) const {
    std::vector<std::string> parts;
    for (const Cause& cause : dearest_first(causes)) {
      if (cause.cost > 0s || cause.work != WorkKind::base) parts.push_back(describe(run_state, cause));
    }
    const bool is_timed = std::ranges::any_of(causes, [](const Cause& cause) { return cause.cost > 0s; });
    return parts.empty() ? "" : (is_timed ? "; it spent " : "; it was ") + listed(parts);
  }

  // For the kinds of work whose cure is one of core's settings.
  static std::optional<std::string> cure_in_own_code(WorkKind work) {
    switch (work) {
      case WorkKind::objects:
      case WorkKind::scripts: return "Activate fewer objects in each frame";
      case WorkKind::colliders: return "Switch fewer colliders on in each frame";
      case WorkKind::teardown: return "Tear fewer objects down in each frame";
      case WorkKind::sweep: return "Sweep when it cannot be seen, or keep fewer objects loaded";
      case WorkKind::stall: return "Load the scene earlier, and do not block on its read";
      default: return std::nullopt;
    }
  }

  std::string cure(const Cause& culprit) const {
    if (!run_state.core.streaming) {
      if (const std::optional<std::string> own = cure_in_own_code(culprit.work)) return *own;
    }
    const bool activating = culprit.work >= WorkKind::objects && culprit.work <= WorkKind::teardown;
    if (run_state.core.streaming && activating && culprit.scene && !world.scenes[culprit.scene].sliced) {
      return fmt::format("Spread the work of {0} over several frames: set scenes.{0}.sliced to true",
                         name(culprit.scene));
    }
    switch (culprit.work) {
      case WorkKind::objects:
      case WorkKind::scripts:
        if (world.streaming.activation.mode != Slicing::Mode::all_at_once) {
          return "Activate fewer objects in each frame: lower streaming.activation";
        }
        return fmt::format("Spread the work over several frames: set streaming.activation to {{budget: {}}}",
                           to_text(std::max(budget_ - run_state.platform.frame.base, budget_ / 8) / 2));
      case WorkKind::colliders: return "Enable fewer colliders in each frame: set streaming.collider_group";
      case WorkKind::bodies:
        return "Split the scene or give it fewer bodies, since they all wake in one frame";
      case WorkKind::teardown: return "Destroy fewer objects in each frame: set or lower streaming.teardown";
      case WorkKind::load: return "Split the scene, since the end of its load cannot be spread over frames";
      case WorkKind::disable: return "Split the scene, or author its objects as disabled";
      case WorkKind::reset:
      case WorkKind::restore:
        return fmt::format(
            "Reset fewer scenes in each frame{}, or keep fewer objects in them",
            run_state.core.transitions && run_state.core.saves ? " with flow.reset_per_frame" : "");
      case WorkKind::sweep:
        return "Sweep when it cannot be seen (streaming.sweep), or keep fewer objects loaded";
      case WorkKind::volume_tests: return "Use fewer volumes";
      case WorkKind::charged: return "Spread the work that your script or driver charges over more frames";
      case WorkKind::stall:
        return "Load the scene sooner, and in the background: turn off its `blocking`, or change its "
               "volume's usage";
      default:
        return "The game's own work does not fit in a frame: lower platform.frame.base or "
               "platform.frame.rate";
    }
  }

  Duration budget_ = run_state.platform.frame.budget();
  std::vector<Cause> sorted_;
};

}  // namespace levelsim::check
