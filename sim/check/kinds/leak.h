#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// A settled world holds a scene that nobody needs.
class Leak : public Check {
 public:
  using Check::Check;

  void on(const ev::Ended& e) {
    if (e.how != Ending::settled) return;
    for (const auto& entry : ledger.scenes) {
      if (!entry.value.is_resident() || !entry.value.holds.empty()) continue;
      findings.report({FindingKind::leak, name(entry.key), now()}, [&] { return tell(entry.key); });
    }
  }

 private:
  Story tell(SceneId scene) const {
    Story story{fmt::format("leak at {}: the world has settled and {} ({}) is still {} with no holder",
                            to_text(now()), name(scene), to_text(world.scenes[scene].memory),
                            name_of(ledger.scenes[scene].state)),
                "Unload a scene when its last holder goes, even if that happens while it is loading."};
    if (const SceneId held = ledger.scenes.held()) {
      story.message += fmt::format("; the held scene {} blocks the queue", name(held));
      story.advice = advise(world.guards.never_hold, "never_hold", "Let the held scene activate.");
    }
    return story;
  }
};

}  // namespace levelsim::check
