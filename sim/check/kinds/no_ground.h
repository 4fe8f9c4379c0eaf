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

  void on(const FrameEnded& /*e*/) {
    if (!falling_.empty()) report_falling();
  }

 private:
  void report_falling() {
    for (const ev::Bodies& bodies : falling_) {
      findings.report({FindingKind::no_ground, name(bodies.scene), now()}, [&] {
        return Explanation{
            fmt::format("no ground at {}: {} has {} of its bodies awake with {} of its {} colliders on",
                        to_text(now()), name(bodies.scene), bodies.awake, bodies.colliders,
                        world.scenes[bodies.scene].counts.colliders),
            advise(run_state.guards.bodies_last, "bodies_last",
                   "Wake bodies after the last collider, and put them to sleep before the first goes.")};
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
