#pragma once

#include <functional>

#include "sim/analysis/bound/bound.h"

namespace levelsim::analysis {

// All that can ever be asked of a scene.
struct Demand {
  bool wanted = false;
  bool active = false;
  bool dormant = false;  // the scene can be wanted as merely loaded, which turns an activation round half way
  bool blocking = false;  // the read can stall the frame, and the scene is then activated at once
  bool shared = false;    // it is a sublevel of several levels
  LevelId only_with;      // the scene is in memory only while this level is current, coming or going
};

// True if all the work of transitions, restarts and restores is load time. Under `allow`, the work of a
// request that is overtaken may go on after the loading screen.
inline bool hides_level_changes(const World& world) {
  return world.flow.loading_screen && world.flow.overlap != FlowSettings::Overlap::allow;
}

Table<SceneId, Demand> find_demands(const Setup& setup, const ScenarioTraits& traits);

// A scene that may be in memory, and what may be happening to it.
struct SceneActivity {
  const Scene* scene;
  Demand demand;
  bool loads = false, activates = false, tears_down = false;
  bool gone = false;  // the scene has just been unloaded, so it costs nothing in this frame
};

// A stretch of a run in which only some scenes can move. Every frame lies in one.
struct Situation {
  enum class Kind : std::uint8_t { boot, end_of_boot, play, level_comes, level_goes };

  Kind kind = Kind::play;
  LevelId current, other;  // `other` comes or goes
  std::vector<SceneActivity> activities;
  bool self_contained = false;  // an activation that is under way began in this same situation
};

void for_each_situation(const Setup& setup, const ScenarioTraits& traits,
                        const Table<SceneId, Demand>& demands,
                        const std::function<void(const Situation&)>& visit);

std::string describe(const Situation& situation, const World& world);

}  // namespace levelsim::analysis
