#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A scene became active with other state than it ought to have. If that is its state from before a restart,
// the restart was dirty. BadSave finds state that a save has lost.
class LostState : public Check {
 public:
  using Check::Check;

  void on(const ev::StateSet& e) { live_[{e.scene, e.key}] = e.value; }
  void on(const ev::StateApplied& e) { live_[{e.scene, e.key}] = e.value; }
  void on(const ev::SceneReset& e) { erase_scene(live_, e.scene); }
  void on(const ev::Unloaded& e) { erase_scene(live_, e.scene); }
  void on(const ev::PowerCut& /*e*/) { live_.clear(); }
  void on(const NamesInUse& names_in_use) const { keep_names(names_in_use, live_); }

  void on(const ev::Active& e) {
    if (!live_.empty() || !run_state.state.values().empty()) activated_.touch(e.scene);
  }
  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    has_restarted_ = has_restarted_ || (request != nullptr && request->kind == RequestKind::restart &&
                                        e.outcome == Outcome::done);
  }
  // Scenes are judged only when the frame ends, since a restore may be under way.
  void on(const FrameEnded& e) {
    if (e.is_cut) return;
    if (has_restarted_) judge_restart();
    if (!activated_.empty()) judge_activated();
  }

 private:
  void judge_restart() {
    has_restarted_ = false;
    if (!run_state.known_events.has<ev::SceneReset>()) return;
    for (const auto& [key, value] : live_) {
      if (run_state.scenes[key.first].is_active() && run_state.state.is_left_over(key, value))
        report_left_over(key, value, "is active");
    }
  }

  void judge_activated() {
    for (const auto& scene : activated_) {
      if (run_state.scenes[scene.key].is_active()) judge(scene.key);
    }
    activated_.clear();
  }

  void judge(SceneId scene) {
    const auto live = values_of(live_, scene), owed = values_of(run_state.state.values(), scene);
    if (std::equal(live.first, live.second, owed.first, owed.second)) return;
    Values found(live.first, live.second), expected(owed.first, owed.second);
    std::erase_if(expected, [&](const auto& entry) {
      return run_state.state.uncertain().contains(entry.first) && !found.contains(entry.first);
    });
    std::erase_if(found, [&](const auto& entry) {
      const bool is_left_over = run_state.state.is_left_over(entry.first, entry.second);
      if (is_left_over) report_left_over(entry.first, entry.second, "was loaded again");
      return is_left_over;
    });
    if (found == expected) return;
    findings.report({FindingKind::lost_state, name(scene), now()}, [&] {
      return Explanation{
          fmt::format("lost state at {}: {} became active, and {}", to_text(now()), name(scene),
                      first_difference(run_state, found, expected)),
          advise(run_state.guards.keep_unloaded_state, "keep_unloaded_state",
                 "Keep a scene's state while it is unloaded, and apply all of it before it is active.")};
    });
  }

  void report_left_over(StateKey key, Name value, std::string_view how) {
    findings.report({FindingKind::dirty_restart, name(key.first), now()}, [&] {
      return Explanation{
          fmt::format("dirty restart at {}: {} {}, and its {} is still '{}' from before the restart",
                      to_text(now()), name(key.first), how, name(key.second), name(value)),
          run_state.core.saves
              ? "Give reset_scene for every scene that the restart covers, also for those that are unloaded."
              : "Clear the state of every scene in a restart, also what is kept for unloaded ones."};
    });
  }

  bool has_restarted_ = false;       // in this frame
  Values live_;                      // what the scenes in memory hold
  Sparse<SceneId, bool> activated_;  // in this frame
};

}  // namespace levelsim::check
