#pragma once

#include "players/gates.h"
#include "players/volumes.h"

namespace levelsim::core {

struct Wish {
  SceneId scene;
  Want want;
  bool blocking = false;

  bool operator<(const Wish& other) const { return scene < other.scene; }
};

// Of a player inside the volume, for one of its scenes.
Wish wish_of(const Volume& volume, SceneId scene);

// Gathers what one player needs from each kind of trigger.
class WishList {
 public:
  explicit WishList(const Atlas& atlas) : atlas_(atlas), is_reached_(atlas.world().scenes.size()) {}

  void clear() { wishes_.clear(); }
  void add_ground(const std::vector<std::uint32_t>& scenes);
  void add_neighbours(const std::vector<std::uint32_t>& scenes);
  void add_radius(const std::vector<std::uint32_t>& regions);
  void add_volume(const Volume& volume);
  void add_switchers(const Gates& gates);

  // Sorted by scene, with one wish for each: the keenest.
  std::vector<Wish>& wishes() { return wishes_; }

 private:
  void add(SceneId scene, Want want, bool blocking = false);
  void spread_from(const std::vector<std::uint32_t>& scenes);

  const Atlas& atlas_;
  std::vector<Wish> wishes_;
  std::vector<SceneId> reached_;
  Table<SceneId, bool> is_reached_;
};

}  // namespace levelsim::core
