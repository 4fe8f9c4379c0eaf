#pragma once

#include <span>
#include <vector>

#include "levelsim/ids.h"

namespace levelsim::core {

// Scenes in the order in which they were added, each at most once. Adding and looking up take constant time.
class SceneList {
 public:
  explicit SceneList(std::size_t scenes_in_world) : is_listed_(scenes_in_world) {}

  void add(SceneId scene) {
    if (!is_listed_[scene]) scenes_.push_back(scene);
    is_listed_[scene] = true;
  }
  // Calls `is_erased` once for each scene, in order. The predicate must not add to this list.
  template <class Predicate>
  void erase_if(Predicate is_erased) {
    for (const SceneId scene : scenes_) is_listed_[scene] = !is_erased(scene);
    std::erase_if(scenes_, [this](SceneId scene) { return !contains(scene); });
  }
  void clear() {
    erase_if([](SceneId /*scene*/) { return true; });
  }

  bool contains(SceneId scene) const { return is_listed_[scene]; }
  bool empty() const { return scenes_.empty(); }
  auto begin() const { return scenes_.begin(); }
  auto end() const { return scenes_.end(); }
  // The caller may reorder the scenes, but not replace any.
  std::span<SceneId> reorderable() { return scenes_; }

 private:
  std::vector<SceneId> scenes_;
  Table<SceneId, bool> is_listed_;
};

}  // namespace levelsim::core
