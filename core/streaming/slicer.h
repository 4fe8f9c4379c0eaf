#pragma once

#include "levelsim/world.h"
#include "turn.h"

namespace levelsim::core {

// Hands out one frame's allowance of activation and teardown, to scenes in the order in which they ask.
// A scene comes up as objects with their scripts, then collider groups, then bodies, and goes down with
// its bodies first. The first to ask always gets something, so that every scene ends.
class Slicer {
 public:
  Slicer(const World& world, Turn& turn);

  // Whether the scene would get any activation now.
  bool can_activate(SceneId scene, bool at_once) const;
  // `on` is what is switched on already, and `fresh` says that no work has been done on it at all.
  void activate(SceneId scene, const Counts& on, bool fresh, bool at_once);
  void tear_down(SceneId scene, const Counts& on);
  bool tears_down_at_once(SceneId scene) const;
  // If one scene has asked: in how many more frames it would get the same slice, and still have some left.
  std::int64_t repeats() const { return repeats_; }

 private:
  struct Allowance {
    const Slicing& rule;
    Step pool;
    std::int64_t left;  // in per_frame mode
    bool used = false;
  };

  // Each says whether it has issued the work, or some of it.
  bool issue_slice(Allowance& allowance, SceneId scene, Step step, const Counts& counts);
  bool issue_whole(Allowance& allowance, SceneId scene, Step step, const Counts& counts);
  void issue(const Allowance& allowance, SceneId scene, Step step, const Counts& counts, std::int64_t batch);
  cmd::Work& issue_unlimited(SceneId scene, Step step, const Counts& counts);

  const World& world_;
  Turn& turn_;
  Allowance activation_, teardown_;
  std::int64_t repeats_ = 0;
  bool group_issued_ = false, adding_ = false, removing_ = false;
};

}  // namespace levelsim::core
