#include "levelsim/world.h"

namespace levelsim {

World::World() { spaces.add({.name = "open"}); }

const Announcement* find_announcement(const Level& level, std::string_view key) {
  const auto found = std::ranges::find(level.announces, key, &Announcement::key);
  return found == level.announces.end() ? nullptr : &*found;
}

}  // namespace levelsim
