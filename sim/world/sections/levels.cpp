#include <fmt/core.h>

#include "sim/world/sections/keys.h"
#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

class LevelReader {
 public:
  LevelReader(const Fields& root, const WorldNames& names, World& world)
      : scene_entries_(root.entries("scenes")), names_(names), world_(world) {}

  void add_level(const Node& entry) {
    const Fields fields(entry, {"scene", "sublevels", "together", "next", "gameplay_bounds", "announces"});
    const LevelId id = world_.levels.add({.name = entry.key, .space = names_.spaces.find(entry.key)});
    Level& level = world_.levels[id];
    level.scene = claim(fields.require("scene"), id);
    Announcement sublevels{.key = "sublevels", .is_list = true};
    for (const Node& item : fields.items("sublevels")) {
      level.sublevels.push_back(claim(item, id));
      sublevels.values.push_back(item.text);
    }
    fields.read("together", level.together, as_flag);
    for (const Node& item : fields.items("next")) level.next.push_back(resolve(names_.levels, item));
    fields.read("gameplay_bounds", level.gameplay_bounds, as_box);
    for (const Node& announced : fields.entries("announces")) add_announcement(announced, id);
    level.announces.push_back(std::move(sublevels));
  }

 private:
  SceneId claim(const Node& node, LevelId level) {
    const SceneId id = resolve(names_.scenes, node);
    Scene& scene = world_.scenes[id];
    const SpaceId space = world_.levels[level].space;
    if (scene.level) {
      node.fail(
          fmt::format("the scene '{}' is already in the level '{}', and a streamed scene has one controller",
                      scene.name, world_.levels[scene.level].name));
    }
    if (scene.persistent)
      node.fail(fmt::format("the scene '{}' is persistent, so no level can stream it", scene.name));
    if (const Node* stated = scene_entries_[id.index()].find("space");
        stated != nullptr && scene.space != space) {
      stated->fail(fmt::format("the scene '{}' is in the level '{}', so it lies in that level's space",
                               scene.name, world_.levels[level].name));
    }
    scene.level = level;
    scene.space = space;
    return id;
  }

  void add_announcement(const Node& node, LevelId level) {
    if (node.key == "sublevels")
      node.fail("a level announces these by itself; list them in its own `sublevels`");
    Announcement announcement{.key = key_as_name(node), .is_list = node.is_list()};
    if (!node.is_list()) announcement.values.push_back(as_text(node));
    for (const Node& item : node.children) announcement.values.push_back(as_text(item));
    if (node.key == "assets" && !announcement.values.empty()) add_asset_sublevel(node, level);
    world_.levels[level].announces.push_back(std::move(announcement));
  }

  // Extra assets are known once the main scene is up and go with the level, just as a sublevel does.
  void add_asset_sublevel(const Node& node, LevelId id) {
    Level& level = world_.levels[id];
    const std::string name = asset_sublevel_name(level);
    if (names_.scenes.find(name))
      node.fail(fmt::format("these need the scene name '{}', which is taken", name));
    level.sublevels.push_back(world_.scenes.add({.name = name,
                                                 .space = level.space,
                                                 .assets = resolve_set(names_.assets, as_items(node)),
                                                 .level = id}));
  }

  std::span<const Node> scene_entries_;
  const WorldNames& names_;
  World& world_;
};

// Players arrive at the centre of the gameplay bounds, so there must be ground there.
void check_gameplay_bounds(std::span<const Node> entries, const World& world) {
  struct Ground {
    bool anywhere = false, at_centre = false;
  };
  Table<LevelId, Ground> ground(world.levels.size());
  for (const Scene& scene : world.scenes) {
    const LevelId level = world.spaces[scene.space].level;
    if (!level || !scene.bounds) continue;
    const std::optional<Box>& gameplay = world.levels[level].gameplay_bounds;
    ground[level].anywhere = true;
    if (!gameplay || scene.bounds->contains(gameplay->centre())) ground[level].at_centre = true;
  }
  for (const LevelId level : world.levels.ids()) {
    if (ground[level].at_centre || !ground[level].anywhere) continue;
    const Node& node = *entries[level.index()].find("gameplay_bounds");
    node.fail(fmt::format("players arrive at the centre, {}, but no scene of the level '{}' holds that point",
                          to_text(as_box(node).centre()), world.levels[level].name));
  }
}

}  // namespace

void read_levels(const Fields& root, const WorldNames& names, World& world) {
  LevelReader reader(root, names, world);
  for (const Node& entry : root.entries("levels")) reader.add_level(entry);
  check_gameplay_bounds(root.entries("levels"), world);
}

}  // namespace levelsim
