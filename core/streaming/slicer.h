#pragma once

#include "levelsim/world.h"
#include "tick_context.h"

namespace levelsim::core {

// Hands out one frame's allowance of activation and teardown, to scenes in the order in which they ask.
// A scene comes up as objects with their scripts, then collider groups, then bodies, and goes down with
// its bodies first. The first scene to ask always gets some work, so that every scene finishes.
class Slicer {
 public:
  Slicer(const World& world, TickContext& context);

  // True if the scene would get any activation now.
  bool can_activate(SceneId scene, bool at_once) const;
  // `on` is what is switched on already, and `fresh` says that no work has been done on the scene.
  void activate(SceneId scene, const Counts& on, bool fresh, bool at_once);
  void tear_down(SceneId scene, const Counts& on);
  bool tears_down_at_once(SceneId scene) const;

 private:
  struct Allowance {
    const Slicing& rule;
    Step pool;
    std::int64_t left;  // in per_frame mode
    bool used = false;
  };

  // Both return true if they have issued any of the work.
  bool issue_slice(Allowance& allowance, SceneId scene, Step step, const Counts& counts);
  bool issue_whole(Allowance& allowance, SceneId scene, Step step, const Counts& counts);
  void issue(const Allowance& allowance, SceneId scene, Step step, const Counts& counts, std::int64_t batch);
  void issue_unlimited(SceneId scene, Step step, const Counts& counts);

  const World& world_;
  TickContext& context_;
  Allowance activation_, teardown_;
  bool group_issued_ = false, adding_ = false, removing_ = false;
};

}  // namespace levelsim::core
