#pragma once

#include <utility>

#include "sim/check/check.h"

namespace levelsim::check {

// Ordinary play loaded a scene again and again.
class Thrash : public Check {
 public:
  using Check::Check;

  void on(const ev::Needed& e) {
    if (run_state.scenes[e.scene].holds.size() > 1) return;
    // A client's loads are judged on its own machine, where its teleports can be seen.
    const Player& player = run_state.players[e.kind == Holder::Kind::player ? e.holder : Name()];
    scenes_.touch(e.scene).excused =
        e.kind == Holder::Kind::peer || run_state.waits.phase() != Phase::ready ||
        player.presence == Player::Presence::arriving || player.arrived_frame == run_state.clock.frame;
  }

  void before(const ev::LoadRequested& e) {
    if (run_state.scenes[e.scene].state == SceneState::failed) return;
    History& scene = scenes_.touch(e.scene);
    if (std::exchange(scene.excused, false) || run_state.waits.phase() != Phase::ready) return;
    const CheckSettings& limits = run_state.setup.checks;
    std::erase_if(scene.loads, [&](Time time) { return now() - time > limits.thrash_window; });
    if (std::ssize(scene.loads) > limits.thrash_loads + most_further_loads)
      scene.loads.erase(scene.loads.begin());
    scene.loads.push_back(now());
    if (std::ssize(scene.loads) < limits.thrash_loads) return;
    findings.report(
        {FindingKind::thrash, name(e.scene), now(), {}, std::ssize(scene.loads), Severity::warning}, [&] {
          return Explanation{
              fmt::format("thrash at {}: {} was loaded {} times in {}", to_text(now()), name(e.scene),
                          scene.loads.size(), to_text(now() - scene.loads.front())),
              run_state.core.streaming
                  ? "Keep it loaded for longer with streaming.unload, or move its trigger away from where "
                    "players linger."
                  : "Keep it for a while after it was last needed, or unload it further away than it is "
                    "loaded."};
        });
  }

  void on(const ev::PowerCut& /*e*/) { scenes_.clear(); }

 private:
  // Time may stand still in a log.
  static constexpr std::ptrdiff_t most_further_loads = 256;

  struct History {
    std::vector<Time> loads;  // within the window
    bool excused = false;     // the next load is for an arrival, a transition or a restart
  };

  Sparse<SceneId, History> scenes_;
};

}  // namespace levelsim::check
