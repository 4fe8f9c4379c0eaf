#include <fmt/core.h>

#include "sim/world/sections/keys.h"
#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

SpaceId trigger_space(const Fields& fields, SceneId scene, const WorldNames& names, const World& world) {
  const Node* space = fields.find("space");
  return space != nullptr ? resolve(names.spaces, *space) : world.scenes[scene].space;
}

Shape as_gate(const Node& node) { return read_shape(Fields(node, {"box", "sphere", "convex", "polygon"})); }

Usage as_usage(const Node& node) {
  return static_cast<Usage>(as_choice(node, usage_words) % (usage_words.size() / 2));
}

Switcher read_switcher(const Node& entry, const WorldNames& names, const World& world) {
  const Fields fields(entry, {"scene", "gate1", "gate2", "space"});
  Switcher switcher{.name = key_as_name(entry), .scene = resolve(names.scenes, fields.require("scene"))};
  switcher.space = trigger_space(fields, switcher.scene, names, world);
  switcher.gates = {as_gate(fields.require("gate1")), as_gate(fields.require("gate2"))};
  return switcher;
}

Volume read_volume(const Node& entry, const WorldNames& names, const World& world) {
  const Fields fields(entry, {"scenes", "box", "sphere", "convex", "polygon", "usage", "enabled",
                              "preview_only", "space", "in"});
  const std::span<const Node> scenes = as_items(fields.require("scenes"));
  if (scenes.empty()) fields.require("scenes").fail("a volume needs at least one scene");
  Volume volume{.name = key_as_name(entry)};
  volume.scenes = resolve_set(names.scenes, scenes);
  volume.space = trigger_space(fields, resolve(names.scenes, scenes.front()), names, world);
  volume.shape = read_shape(fields);
  fields.read("usage", volume.usage, as_usage);
  fields.read("enabled", volume.enabled, as_flag);
  fields.read("preview_only", volume.preview_only, as_flag);
  const Node* holder = fields.find("in");
  if (holder != nullptr && !world.scenes[resolve(names.scenes, *holder)].persistent && !volume.preview_only) {
    holder->fail(
        fmt::format("the volume '{}' is in the scene '{}', which is not persistent; a volume works only in a "
                    "scene that is always loaded",
                    volume.name, holder->text));
  }
  return volume;
}

void check_sole_controller(const Node& entry, SceneId id, SwitcherId switcher, const World& world) {
  const Scene& scene = world.scenes[id];
  if (!scene.level && !switcher) return;
  entry.fail(fmt::format("the scene '{}' is loaded by this volume and also by the {} '{}'; keep one of them",
                         scene.name, switcher ? "switcher" : "level",
                         switcher ? world.switchers[switcher].name : world.levels[scene.level].name));
}

}  // namespace

void read_triggers(const Fields& root, const WorldNames& names, World& world) {
  Table<SceneId, SwitcherId> switcher_of(world.scenes.size());
  for (const Node& entry : root.entries("switchers")) {
    const SwitcherId id = world.switchers.add(read_switcher(entry, names, world));
    switcher_of[world.switchers[id].scene] = id;
  }
  for (const Node& entry : root.entries("volumes")) {
    const Volume& volume = world.volumes[world.volumes.add(read_volume(entry, names, world))];
    if (volume.preview_only) continue;
    for (const SceneId scene : volume.scenes) check_sole_controller(entry, scene, switcher_of[scene], world);
  }
}

}  // namespace levelsim
