#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A scene was let go while it had a holder.
class UnloadedInUse : public Check {
 public:
  using Check::Check;

  void on(const ev::UnloadRequested& e) { suspect(e.scene, "was unloaded"); }
  void on(const ev::LoadCancelled& e) { suspect(e.scene, "had its load cancelled"); }
  // A driver may give its reasons after its commands, so the holder must outlast the frame.
  void on(const FrameEnded& e) {
    if (!drops_.empty() && !e.is_cut) judge_drops();
  }

 private:
  void judge_drops() {
    for (const auto& drop : drops_) {
      if (run_state.scenes[drop.key].holds.empty()) continue;
      findings.report({FindingKind::unloaded_in_use, name(drop.key), now()}, [&] {
        return Explanation{fmt::format("unloaded in use at {}: {} {} while needed by {}", to_text(now()),
                                       name(drop.key), drop.value, holders_of(run_state, drop.key)),
                           "Keep a scene for as long as anyone needs it, including those who are still "
                           "waiting for it to load."};
      });
    }
    drops_.clear();
  }

  void suspect(SceneId scene, std::string_view how) {
    if (!run_state.scenes[scene].holds.empty() && drops_[scene].empty()) drops_.touch(scene) = how;
  }

  Sparse<SceneId, std::string_view> drops_;  // how each scene was let go in this frame
};

}  // namespace levelsim::check
