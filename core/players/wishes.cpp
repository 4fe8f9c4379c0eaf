#include "players/wishes.h"

#include "levelsim/hot.h"

namespace levelsim::core {

Wish wish_of(const Volume& volume, SceneId scene) {
  const Want unshown = volume.usage == Usage::load_hidden ? Want::loaded : Want::kept;
  return {scene, shows(volume.usage) ? Want::active : unshown, is_blocking(volume.usage)};
}

void WishList::add(SceneId scene, Want want, bool blocking) {
  // Each kind of trigger gives its scenes more or less in order.
  const bool is_last = wishes_.empty() || wishes_.back().scene < scene;
  auto wish = is_last ? wishes_.end() : std::ranges::lower_bound(wishes_, scene, {}, &Wish::scene);
  if (is_last) {
    wishes_.emplace_back() = {scene, want, blocking};
  } else if (wish->scene != scene) {
    wishes_.insert(wish, {scene, want, blocking});
  } else {
    wish->want = std::max(wish->want, want);
    wish->blocking = wish->blocking || blocking;
  }
}

void WishList::add_ground(const std::vector<std::uint32_t>& scenes) {
  for (const std::uint32_t scene : scenes) add(SceneId(scene), Want::active);
}

void WishList::add_neighbours(const std::vector<std::uint32_t>& scenes) {
  const auto is_alone = [&](std::uint32_t scene) { return atlas_.neighbours(SceneId(scene)).empty(); };
  if (!std::ranges::all_of(scenes, is_alone)) spread_from(scenes);
}

LEVELSIM_RARE void WishList::spread_from(const std::vector<std::uint32_t>& scenes) {
  const Reach<int> reach = atlas_.world().streaming.neighbours;
  const auto visit = [&](SceneId scene) {
    if (is_reached_[scene]) return false;
    is_reached_[scene] = true;
    reached_.push_back(scene);
    return true;
  };
  for (const std::uint32_t scene : scenes) visit(SceneId(scene));
  std::size_t next = 0;
  for (int depth = 1; depth <= reach.load && next < reached_.size(); ++depth) {
    for (const std::size_t end = reached_.size(); next < end; ++next) {
      for (const SceneId neighbour : atlas_.neighbours(reached_[next])) {
        if (visit(neighbour)) add(neighbour, depth <= reach.activate ? Want::active : Want::loaded);
      }
    }
  }
  for (const SceneId scene : reached_) is_reached_[scene] = false;
  reached_.clear();
}

void WishList::add_radius(const std::vector<std::uint32_t>& regions) {
  for (const std::uint32_t region : regions) {
    add(SceneId(region / 2), region % 2 == 1 ? Want::active : Want::loaded);
  }
}

void WishList::add_volume(const Volume& volume) {
  for (const SceneId scene : volume.scenes) {
    const Wish wish = wish_of(volume, scene);
    add(scene, wish.want, wish.blocking);
  }
}

void WishList::add_switchers(const Gates& gates) {
  for (const SceneId scene : gates.needed()) add(scene, Want::active);
}

}  // namespace levelsim::core
