#pragma once

#include "levelsim/port.h"

namespace levelsim::core {

// For each scene, the holders that need it. A scene is wanted as much as its keenest holder wants it.
// All scenes draw on one pool of claims, so needing a scene for the first time allocates nothing.
class Needs {
 public:
  explicit Needs(std::size_t scenes) : scenes_(scenes) {}

  // Returns what the holder wanted before.
  Want set(SceneId scene, Holder holder, Want want, bool blocking);

  Want want(SceneId scene) const { return scenes_[scene].want; }
  bool is_blocking(SceneId scene) const { return scenes_[scene].blocking; }

 private:
  using ClaimId = Id<struct ClaimTag>;

  struct Claim {
    Holder holder;
    Want want = Want::none;
    bool blocking = false;
    ClaimId next;  // of the same scene, or the next spare one
  };
  struct Claims {
    ClaimId first;
    Want want = Want::none;  // these two sum them up
    bool blocking = false;
  };

  // Takes the holder's claim off the list, sums up the others, and returns what it wanted.
  Want withdraw(Claims& claims, Holder holder);

  Table<SceneId, Claims> scenes_;
  Table<ClaimId, Claim> pool_;
  ClaimId spare_;
};

}  // namespace levelsim::core
