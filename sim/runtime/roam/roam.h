#pragma once

#include <memory>
#include <vector>

#include "sim/runtime/run.h"
#include "sim/runtime/scheduler.h"

namespace levelsim {

struct RoamOptions {
  static constexpr int max_players = RoamOverrides::max_players;

  int players = 4;  // those who have joined already, then new ones called p1, p2 and so on
  Duration duration = 10min;
  std::vector<RoamAction> actions;         // empty: each run draws which of them exist
  int remote = 0;                          // of the new players, the last so many get machines of their own
  std::vector<const Platform*> platforms;  // for those, in turn; empty: the host's
};

// How roaming spells the choices that a search answers for itself. Each step of the timed stream has a fixed
// time, an action, and a target: zero, or one more than the number of a scene.
inline constexpr std::string_view timed_stream = "roam.timed";
inline constexpr std::string_view go_on_label = "go on", action_label = "action", target_label = "target";

// The general fuzzer. `done` is called after `duration`, with the players standing where they got to.
void roam(Simulation& simulation, RoamOptions options, Callback done);

// A script that roams and then settles. Without options, it has as many players as the world says.
std::unique_ptr<Script> make_roaming_script();
std::unique_ptr<Script> make_roaming_script(RoamOptions options);

}  // namespace levelsim
