#pragma once

#include "players/follower.h"

namespace levelsim::core {

// One player's passage through the scene switchers.
class Gates {
 public:
  // `inside` lists the gates that hold the player now. Those that did not before have been entered.
  void sense(const World& world, const std::vector<std::uint32_t>& inside);
  // The player has been put down in these gates without entering them.
  void place(const std::vector<std::uint32_t>& inside) { inside_ = inside; }
  // Becomes what it would be after a walk from the entrance to `to`, in authored coordinates.
  void walk_from_entrance(const Atlas& atlas, Place to);

  // A scene with a switcher at each of its doors is needed through one and released through any.
  const std::vector<SceneId>& needed() const { return needed_; }

 private:
  struct Passage {
    SwitcherId switcher;
    std::uint32_t last_gate;  // 0 or 1
  };

  void enter(const World& world, std::uint32_t gate);

  std::vector<std::uint32_t> inside_;
  std::vector<Passage> passages_;
  std::vector<SceneId> needed_;
};

}  // namespace levelsim::core
