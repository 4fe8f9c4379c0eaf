#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A settled world holds a scene that nobody needs.
class Leak : public Check {
 public:
  using Check::Check;

  void on(const ev::Ended& e) {
    if (e.how != Ending::settled) return;
    for (const auto& entry : run_state.scenes) {
      if (is_unheld(entry.value)) report(entry.key, "the game has come to rest");
    }
  }
  void on(const LogStopped& /*log_signal*/) {
    for (const auto& [id, scene] : run_state.scenes) {
      const Duration idle = now() - scene.changed_at;
      const Duration hysteresis = world.scenes[id].unload.value_or(world.streaming.unload).time;
      if (!is_unheld(scene) || idle < hysteresis + run_state.setup.checks.settle_limit) continue;
      report(id, fmt::format("nothing has happened to it for {}", to_text(idle)));
    }
  }

 private:
  static bool is_unheld(const SceneRecord& scene) { return scene.is_resident() && scene.holds.empty(); }

  void report(SceneId scene, std::string_view why) {
    if (world.scenes[scene].persistent) return;  // the world holds it, whether or not a log says so
    findings.report({FindingKind::leak, name(scene), now()}, [&] { return explain(scene, why); });
  }

  Explanation explain(SceneId scene, std::string_view why) const {
    Explanation explanation{
        fmt::format("leak at {}: {} ({}) is still {}, although nothing needs it and {}", to_text(now()),
                    name(scene), to_text(world.scenes[scene].memory), name_of(run_state.scenes[scene].state),
                    why),
        "Unload a scene when nothing needs it any more, even if it is still loading at that moment."};
    if (const SceneId held = run_state.scenes.held()) {
      explanation.message +=
          fmt::format("; its unload is queued behind {}, which is held before activation", name(held));
      explanation.advice = advise(run_state.guards.never_hold, "never_hold", "Let the held scene activate.");
    }
    return explanation;
  }
};

}  // namespace levelsim::check
