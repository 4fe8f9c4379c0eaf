#include <fmt/core.h>

#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

void check_joinable(const Node& node, SceneId a, SceneId b, const World& world) {
  if (a == b) node.fail(fmt::format("the scene '{}' cannot be joined to itself", world.scenes[a].name));
  if (world.level_around(a) == world.level_around(b)) return;
  const auto described = [&](SceneId scene) {
    const LevelId level = world.level_around(scene);
    return fmt::format("'{}' is in {}", world.scenes[scene].name,
                       level ? fmt::format("the level '{}'", world.levels[level].name) : "no level");
  };
  node.fail(
      fmt::format("{} and {}; only a transition leads into or out of a level", described(a), described(b)));
}

Portal::End read_portal_end(const Node& node, const WorldNames& names, const World& world) {
  const Fields fields(node, {"scene", "at"});
  const Portal::End end{resolve(names.scenes, fields.require("scene")), as_point(fields.require("at"))};
  const Scene& scene = world.scenes[end.scene];
  if (!scene.bounds)
    fields.require("scene").fail(fmt::format("'{}' needs bounds to hold a portal", scene.name));
  if (scene.bounds->nearest_to(end.at) != end.at) {
    fields.require("at").fail(fmt::format("{} is outside the bounds of '{}'", to_text(end.at), scene.name));
  }
  return end;
}

}  // namespace

void read_connections(const Fields& root, const WorldNames& names, World& world) {
  for (const Node& entry : root.entries("scenes")) {
    const Node* neighbours = entry.find("neighbours");
    if (neighbours == nullptr) continue;
    const SceneId scene = names.scenes.find(entry.key);
    for (const Node& item : as_items(*neighbours)) {
      const SceneId other = resolve(names.scenes, item);
      check_joinable(item, scene, other, world);
      world.scenes[scene].neighbours.push_back(other);
      world.scenes[other].neighbours.push_back(scene);
    }
  }
  for (Scene& scene : world.scenes) sort_unique(scene.neighbours);
  for (const Node& entry : root.entries("portals")) {
    const Fields fields(entry, {"from", "to"});
    const Portal::End from = read_portal_end(fields.require("from"), names, world);
    const Portal::End to = read_portal_end(fields.require("to"), names, world);
    check_joinable(entry, from.scene, to.scene, world);
    world.portals.push_back({key_as_name(entry), {from, to}});
  }
}

}  // namespace levelsim
