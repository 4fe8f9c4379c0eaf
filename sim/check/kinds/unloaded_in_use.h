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
  void on(const FrameEnded& /*e*/) {
    for (const Drop& drop : drops_) {
      if (ledger.scenes[drop.scene].holds.empty()) continue;
      findings.report({FindingKind::unloaded_in_use, name(drop.scene), now()}, [&] {
        return Story{
            fmt::format("unloaded in use at {}: {} {} while needed by {}", to_text(now()), name(drop.scene),
                        drop.how, holders_of(ledger, drop.scene)),
            "Keep a scene until its last holder has gone, counting those who are still waiting for it."};
      });
    }
    drops_.clear();
  }

 private:
  struct Drop {
    SceneId scene;
    std::string_view how;
  };

  void suspect(SceneId scene, std::string_view how) {
    if (!ledger.scenes[scene].holds.empty()) drops_.push_back({scene, how});
  }

  std::vector<Drop> drops_;
};

}  // namespace levelsim::check
