#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A scene became active with other state than it ought to have. BadSave finds state that a save has lost.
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
  // Scenes are judged only when the frame ends, since a restore may be under way.
  void on(const FrameEnded& /*e*/) {
    if (!activated_.empty()) judge_activated();
  }

 private:
  void judge_activated() {
    for (const auto& scene : activated_) judge(scene.key);
    activated_.clear();
  }

  void judge(SceneId scene) {
    const auto found = values_of(live_, scene), expected = values_of(run_state.state.values(), scene);
    if (!run_state.scenes[scene].is_active()) return;
    if (std::equal(found.first, found.second, expected.first, expected.second)) return;
    findings.report({FindingKind::lost_state, name(scene), now()}, [&] {
      return Explanation{
          fmt::format("lost state at {}: {} became active and {}", to_text(now()), name(scene),
                      first_difference(run_state, Values(found.first, found.second),
                                       Values(expected.first, expected.second))),
          advise(run_state.guards.keep_unloaded_state, "keep_unloaded_state",
                 "Keep a scene's state while it is unloaded, and apply all of it before it is active.")};
    });
  }

  Values live_;                      // what the scenes in memory hold
  Sparse<SceneId, bool> activated_;  // in this frame
};

}  // namespace levelsim::check
