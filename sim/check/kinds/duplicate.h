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
          fmt::format("duplicate at {}: {} was requested again while the copy requested at {} was {}",
                      to_text(now()), name(e.scene), to_text(scene.requested_at), name_of(scene.state)),
          "Count loads and unloads that are in flight when deciding whether a scene is there."};
    });
  }
};

}  // namespace levelsim::check
