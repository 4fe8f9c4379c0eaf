#include <fmt/core.h>

#include "sim/world/sections/keys.h"
#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

class LevelReader {
 public:
  LevelReader(const Fields& root, const WorldNames& names, WorldFile& file)
      : scene_entries_(root.entries("scenes")), names_(names), world_(file.world), exits_(file.exits) {}

  void add_level(const Node& entry) {
    const Fields fields(entry, {"scene", "sublevels", "together", "next", "gameplay_bounds", "announces",
                                "padding", "directions", "exits"});
    const LevelId id = world_.levels.add({.name = entry.key, .space = names_.spaces.find(entry.key)});
    Level& level = world_.levels[id];
    level.scene = claim(fields.require("scene"), id);
    Announcement sublevels{.key = "sublevels", .is_list = true};
    for (const Node& item : fields.items("sublevels")) {
      level.sublevels.push_back(claim_sublevel(item, id));
      sublevels.values.push_back(item.text);
    }
    fields.read("together", level.together, as_flag);
    for (const Node& item : fields.items("next")) level.next.push_back(resolve(names_.levels, item));
    for (const Node& exit : fields.entries("exits")) add_exit(exit, id);
    read_placement(fields, id);
    fields.read("gameplay_bounds", level.gameplay_bounds, as_box);
    for (const Node& announced : fields.entries("announces")) add_announcement(announced, id);
    level.announces.push_back(std::move(sublevels));
  }

 private:
  void add_exit(const Node& entry, LevelId from) {
    const Fields fields(entry, {"to", "box", "sphere", "convex", "polygon"});
    const LevelId to = resolve(names_.levels, fields.require("to"));
    exits_.push_back({key_as_name(entry), from, to, read_shape(fields)});
    std::vector<LevelId>& next = world_.levels[from].next;
    if (std::ranges::count(next, to) == 0) next.push_back(to);
  }

  void read_placement(const Fields& fields, LevelId level) {
    if (const Node* padding = fields.find("padding"))
      world_.paddings.push_back({level, as_number(*padding, 0, max_coordinate)});
    for (const Node& entry : fields.entries("directions")) {
      const LevelId to = names_.levels.find(key_as_name(entry));
      if (!to) entry.fail(names_.levels.unknown(entry.key));
      world_.directions.push_back(
          {level, to, static_cast<PlacementSettings::Direction>(as_choice(entry, direction_words))});
    }
  }

  // A sublevel that an earlier level has claimed is shared, and stays in that level's space.
  SceneId claim_sublevel(const Node& node, LevelId level) {
    const SceneId id = resolve(names_.scenes, node);
    const LevelId first = world_.scenes[id].level;
    if (world_.levels[level].streams(id))
      node.fail(fmt::format("the level '{}' has the scene '{}' twice", world_.levels[level].name, node.text));
    return first && world_.levels[first].scene != id ? id : claim(node, level);
  }

  SceneId claim(const Node& node, LevelId level) {
    const SceneId id = resolve(names_.scenes, node);
    Scene& scene = world_.scenes[id];
    const SpaceId space = world_.levels[level].space;
    if (scene.level) {
      node.fail(fmt::format(
          "the scene '{}' is already in the level '{}'; levels can share a sublevel, but not a main scene",
          scene.name, world_.levels[scene.level].name));
    }
    if (scene.persistent)
      node.fail(fmt::format(
          "the scene '{}' is persistent, so it is always loaded and cannot belong to a level", scene.name));
    if (const Node* stated = scene_entries_[id.index()].find("space");
        stated != nullptr && scene.space != space) {
      stated->fail(
          fmt::format("the scene '{}' is in the level '{}', so it lies in that level's space; remove `space`",
                      scene.name, world_.levels[level].name));
    }
    scene.level = level;
    scene.space = space;
    return id;
  }

  void add_announcement(const Node& node, LevelId level) {
    if (node.key == "sublevels")
      node.fail("list these under the level's own `sublevels`, which it announces by itself");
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
      node.fail(fmt::format(
          "levelsim loads these assets as a scene called '{}', but that name is taken; rename that scene",
          name));
    level.sublevels.push_back(world_.scenes.add({.name = name,
                                                 .space = level.space,
                                                 .assets = resolve_set(names_.assets, as_items(node)),
                                                 .level = id}));
  }

  std::span<const Node> scene_entries_;
  const WorldNames& names_;
  World& world_;
  std::vector<LevelExit>& exits_;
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
    node.fail(fmt::format(
        "players arrive at the centre, {}, but no scene of the level '{}' has bounds around that point",
        to_text(as_box(node).centre()), world.levels[level].name));
  }
}

}  // namespace

void read_levels(const Fields& root, const WorldNames& names, WorldFile& file) {
  LevelReader reader(root, names, file);
  for (const Node& entry : root.entries("levels")) reader.add_level(entry);
  check_gameplay_bounds(root.entries("levels"), file.world);
}

}  // namespace levelsim
