#pragma once

#include <vector>

#include "levelsim/world.h"

namespace levelsim {

// What scenes and their shared assets take, by the engine's rules. A host and a driver each keep one.
class MemoryLedger {
 public:
  explicit MemoryLedger(const World& world);

  Bytes used() const { return used_; }
  bool has_garbage() const { return garbage_ > 0; }
  // What claiming the scene would add.
  Bytes cost_of(SceneId scene) const;
  // True if the scene is unloaded but not yet swept, so it can be used again without a read.
  bool is_uncollected(SceneId scene) const { return uncollected_[scene]; }
  bool has_arrived(AssetId asset) const { return assets_[asset].arrived; }

  void claim(SceneId scene);                     // the scene's read is requested
  void arrive(SceneId scene);                    // the scene's read has succeeded
  void release(SceneId scene, bool was_loaded);  // after an unload, or a failed or cancelled read
  Bytes sweep();                                 // returns the bytes freed

 private:
  struct AssetUse {
    int users = 0;
    bool arrived = false;  // an asset that has arrived and has no users is garbage
  };

  const World& world_;
  Table<AssetId, AssetUse> assets_;
  Table<SceneId, bool> uncollected_;
  std::vector<AssetId> orphans_;  // both lists may hold garbage that has since been claimed again
  std::vector<SceneId> dropped_;
  int garbage_ = 0;
  Bytes used_;
};

}  // namespace levelsim
