// The last step of every import: what holds for any world, whichever importer filled it.

#include "sim/import/shared/importer.h"

#include <fmt/core.h>

#include <set>

#include "levelsim/atlas.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

template <class Things>
void make_names_unique(Things& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.push_back(thing.name);
  names = unique_names(std::move(names));
  auto name = names.begin();
  for (auto& thing : things) thing.name = std::move(*name++);
}

// The levels that players can get to. From the open world a transition leads to any.
std::set<LevelId> reachable_levels(const World& world) {
  std::set<LevelId> reached;
  std::vector<LevelId> open;
  for (const LevelId level : world.levels.ids()) {
    if (!world.start_level() || level == world.start_level()) open.push_back(level);
  }
  while (!open.empty()) {
    const LevelId level = open.back();
    open.pop_back();
    const std::vector<LevelId>& next = world.levels[level].next;
    if (reached.insert(level).second) open.insert(open.end(), next.begin(), next.end());
  }
  return reached;
}

// A run never gets to a scene that nothing leads to, which would otherwise pass for a clean result.
void warn_of_unreachable(ImportedWorld& imported) {
  const World& world = imported.world;
  const std::set<LevelId> levels = reachable_levels(world);
  const Atlas atlas(world);
  const std::span<const SceneId> walkable = atlas.reachable_from(world.start);
  std::vector<SceneId> unseen;
  for (const SceneId scene : world.scenes.ids()) {
    const LevelId level = world.level_around(scene);
    const bool is_reached = level ? levels.contains(level) : std::ranges::binary_search(walkable, scene);
    if (!is_reached && world.scenes[scene].bounds) unseen.push_back(scene);
  }
  if (unseen.empty()) return;
  const bool is_level = static_cast<bool>(world.level_around(unseen.front()));
  imported.warnings.push_back(
      fmt::format("{}: {} of {} scenes, such as '{}', cannot be {} from '{}'; {}, or change the start",
                  imported.entry, unseen.size(), world.scenes.size(), world.scenes[unseen.front()].name,
                  is_level ? "reached" : "walked to", world.scenes[world.start].name,
                  is_level ? "list them in a level's `next`" : "join them with neighbours or portals"));
}

bool is_mostly_assumed(const ImportedWorld& imported) {
  int rooms = 0, assumed = 0;
  for (const SceneId scene : imported.world.scenes.ids()) {
    const SceneNotes& notes = imported.scene_notes[scene];
    if (!imported.world.scenes[scene].bounds) continue;
    ++rooms;
    if (notes.bounds_assumed || notes.place_assumed) ++assumed;
  }
  // Half is enough, since the first room of an assumed order is not marked.
  return assumed > 0 && 2 * assumed >= rooms;
}

// An estimate to the byte would pass for a measurement.
void round_assumed_sizes(ImportedWorld& imported) {
  for (const SceneId id : imported.world.scenes.ids()) {
    if (!imported.scene_notes[id].size_assumed) continue;
    Scene& scene = imported.world.scenes[id];
    const Bytes whole_kilobytes{(scene.size.count + 999) / 1000 * 1000};
    if (scene.memory == scene.size) scene.memory = whole_kilobytes;
    scene.size = whole_kilobytes;
  }
}

}  // namespace

void finish_import(ImportedWorld& imported) {
  make_names_unique(imported.world.volumes);
  make_names_unique(imported.world.switchers);
  make_names_unique(imported.exits);
  if (!imported.world.levels.empty()) imported.world.flow.loading_screen = true;
  if (!imported.players.count) imported.players.count = 1;
  imported.layout.assumed = is_mostly_assumed(imported);
  warn_of_unreachable(imported);
  round_assumed_sizes(imported);
  choose_streaming_defaults(imported);
  std::set<std::string> seen;
  std::erase_if(imported.warnings, [&](const std::string& warning) { return !seen.insert(warning).second; });
}

}  // namespace levelsim
