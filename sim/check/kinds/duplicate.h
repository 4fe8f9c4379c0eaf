#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A scene was requested while a copy of it existed.
class Duplicate : public Check {
 public:
  using Check::Check;

  void before(const ev::LoadRequested& e) {
    const SceneRecord& scene = run_state.scenes[e.scene];
    if (!scene.has_copy()) return;
    findings.report({FindingKind::duplicate, name(e.scene), now()}, [&] {
      return Explanation{
          fmt::format(
              "duplicate at {}: {} was requested again while its first copy, requested at {}, was still {}",
              to_text(now()), name(e.scene), to_text(scene.requested_at), name_of(scene.state)),
          "Before you load a scene, check whether it is still loading or unloading, and not only whether it "
          "is loaded."};
    });
  }
};

}  // namespace levelsim::check
