#pragma once

#include <vector>

#include "levelsim/port.h"

namespace levelsim::core {

// For each scene, the holders that need it. A scene is wanted as much as its keenest holder wants it.
class Needs {
 public:
  explicit Needs(std::size_t scenes) : claims_(scenes) {}

  // Returns what the holder wanted before.
  Want set(SceneId scene, Holder holder, Want want, bool blocking);

  Want want(SceneId scene) const;
  bool is_blocking(SceneId scene) const;

 private:
  struct Claim {
    Holder holder;
    Want want;
    bool blocking;
  };

  Table<SceneId, std::vector<Claim>> claims_;
};

}  // namespace levelsim::core
