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
  // Unloaded but not yet swept, so it can be used again without a read.
  bool is_uncollected(SceneId scene) const { return uncollected_[scene]; }
  bool has_arrived(AssetId asset) const { return assets_[asset].arrived; }

  void claim(SceneId scene);                     // its read is requested
  void arrive(SceneId scene);                    // its read has ended well
  void release(SceneId scene, bool was_loaded);  // it is unloaded, or its read came to nothing
  Bytes sweep();                                 // returns what it freed

 private:
  struct AssetUse {
    int users = 0;
    bool arrived = false;  // with no users, it is garbage
  };

  const World& world_;
  Table<AssetId, AssetUse> assets_;
  Table<SceneId, bool> uncollected_;
  std::vector<AssetId> orphans_;  // these two may list what has been claimed again since
  std::vector<SceneId> dropped_;
  int garbage_ = 0;
  Bytes used_;
};

}  // namespace levelsim
