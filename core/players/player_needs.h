#pragma once

#include "levelsim/triggers.h"
#include "players/region_follower.h"

namespace levelsim::core {

// Turns the gates that hold one player, tick after tick, into that player's passage through the switchers.
class GateSensor {
 public:
  // `inside` lists the gates that hold the player now. Those that did not before have been entered.
  void sense(const World& world, const std::vector<std::uint32_t>& inside);
  // The player has been put down in these gates without entering them.
  void place(const std::vector<std::uint32_t>& inside) { inside_ = inside; }
  void start_at_entrance(const Atlas& atlas, SpaceId space);
  // Gives the player the switchers' needs of a walk from the entrance to `to`, in authored coordinates.
  void walk_from_entrance(const Atlas& atlas, Place to);

  const std::vector<SceneId>& needed() const { return switchers_.needed(); }

 private:
  std::vector<std::uint32_t> inside_;
  SwitcherState switchers_;
};

// Gathers what one player needs from each kind of trigger.
class NeedCollector {
 public:
  explicit NeedCollector(const Atlas& atlas) : atlas_(atlas), is_reached_(atlas.world().scenes.size()) {}

  void clear() { needs_.clear(); }
  void add(const SceneNeed& added);
  // Adds the scenes within reach of those that the player stands in.
  void add_neighbours(const std::vector<std::uint32_t>& ground);

  // The greatest need of each scene, sorted by scene.
  std::vector<SceneNeed>& needs() { return needs_; }

 private:
  const Atlas& atlas_;
  std::vector<SceneNeed> needs_;
  std::vector<SceneId> reached_;
  Table<SceneId, bool> is_reached_;
};

}  // namespace levelsim::core
