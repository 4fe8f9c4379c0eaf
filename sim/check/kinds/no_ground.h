#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A frame ended with bodies awake and some of their scene's colliders off.
class NoGround : public Check {
 public:
  using Check::Check;

  void on(const ev::Bodies& e) {
    forget(e.scene);
    if (e.awake > 0 && e.colliders < world.scenes[e.scene].counts.colliders) falling_.push_back(e);
  }
  void on(const ev::Unloaded& e) { forget(e.scene); }

  void on(const FrameEnded& e) {
    if (!falling_.empty() && !e.is_cut) report_falling();
  }

 private:
  void report_falling() {
    for (const ev::Bodies& bodies : falling_) {
      findings.report({FindingKind::no_ground, name(bodies.scene), now()}, [&] {
        return Explanation{fmt::format("no ground at {}: {} has {} of its physics bodies awake, but only {} "
                                       "of its {} colliders enabled",
                                       to_text(now()), name(bodies.scene), bodies.awake, bodies.colliders,
                                       world.scenes[bodies.scene].counts.colliders),
                           advise(run_state.guards.bodies_last, "bodies_last",
                                  "Wake bodies only once all colliders are enabled, and put them to sleep "
                                  "before any is removed.")};
      });
    }
    falling_.clear();
  }

  void forget(SceneId scene) {
    std::erase_if(falling_, [&](const ev::Bodies& bodies) { return bodies.scene == scene; });
  }

  std::vector<ev::Bodies> falling_;
};

}  // namespace levelsim::check
