#include "players/wishes.h"

namespace levelsim::core {

void WishList::add_ground(const std::vector<std::uint32_t>& scenes) {
  for (const std::uint32_t scene : scenes) wishes_.push_back({SceneId(scene), Want::active});
}

void WishList::add_neighbours(const std::vector<std::uint32_t>& scenes) {
  const Reach<int> reach = atlas_.world().streaming.neighbours;
  const auto visit = [&](SceneId scene) {
    if (is_reached_.grow_to(scene)) return false;
    is_reached_[scene] = true;
    reached_.push_back(scene);
    return true;
  };
  for (const std::uint32_t scene : scenes) visit(SceneId(scene));
  std::size_t next = 0;
  for (int depth = 1; depth <= reach.load && next < reached_.size(); ++depth) {
    for (const std::size_t end = reached_.size(); next < end; ++next) {
      for (const SceneId neighbour : atlas_.neighbours(reached_[next])) {
        if (visit(neighbour))
          wishes_.push_back({neighbour, depth <= reach.activate ? Want::active : Want::loaded});
      }
    }
  }
  for (const SceneId scene : reached_) is_reached_[scene] = false;
  reached_.clear();
}

void WishList::add_radius(const std::vector<std::uint32_t>& regions) {
  for (const std::uint32_t region : regions) {
    wishes_.push_back({SceneId(region / 2), region % 2 == 1 ? Want::active : Want::loaded});
  }
}

void WishList::add_volume(const Volume& volume) {
  const bool shows = volume.usage == Usage::load_and_show || volume.usage == Usage::block_and_show;
  const bool blocks = volume.usage == Usage::block_and_show || volume.usage == Usage::block;
  const Want want = shows ? Want::active : volume.usage == Usage::load_hidden ? Want::loaded : Want::kept;
  for (const SceneId scene : volume.scenes) wishes_.push_back({scene, want, blocks});
}

void WishList::add_switchers(const Gates& gates) {
  for (const SceneId scene : gates.needed()) wishes_.push_back({scene, Want::active});
}

std::vector<Wish>& WishList::merged() {
  std::sort(wishes_.begin(), wishes_.end(), [](const Wish& a, const Wish& b) { return a.scene < b.scene; });
  std::size_t kept = 0;
  for (const Wish& wish : wishes_) {
    if (kept > 0 && wishes_[kept - 1].scene == wish.scene) {
      Wish& same = wishes_[kept - 1];
      same = {wish.scene, std::max(same.want, wish.want), same.blocking || wish.blocking};
    } else {
      wishes_[kept++] = wish;
    }
  }
  wishes_.resize(kept);
  return wishes_;
}

}  // namespace levelsim::core
