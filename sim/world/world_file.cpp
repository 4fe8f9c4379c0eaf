#include "sim/world/world_file.h"

#include "sim/world/platform_file.h"
#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

double in_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

// The main thread's time for doing everything once to every scene, with all of them resident.
double seconds_of_work(const Counts& all, const Costs& costs) {
  const auto times = [](std::int64_t count, Duration cost) {
    return static_cast<double>(count) * in_seconds(cost);
  };
  const Duration per_object =
      costs.object + costs.destroy + costs.load + costs.disable + costs.reset + costs.sweep;
  const double growth = costs.doubles_at == 0
                            ? 1
                            : 1 + static_cast<double>(all.objects) / static_cast<double>(costs.doubles_at);
  return growth * (times(all.objects, per_object) + times(all.scripts, costs.script) +
                   times(all.colliders, costs.collider) + times(all.bodies, costs.body));
}

// Refuses a world whose numbers, though each is in range, together could overflow a clock or a sum.
void check_totals(const WorldFile& file, const Node& scenes) {
  double size = 0, memory = 0;
  const auto add = [&](const auto& stored) {
    size += static_cast<double>(stored.size.count);
    memory += static_cast<double>(stored.memory.count);
  };
  Counts counts;
  std::optional<Box> extent;
  for (const Asset& asset : file.world.assets) add(asset);
  for (const Scene& scene : file.world.scenes) {
    add(scene);
    counts = counts + scene.counts;
    if (!scene.bounds) continue;
    Box box = *scene.bounds;
    if (box.is_flat()) box.min.z = box.max.z = 0;
    extent = box.joined(extent.value_or(box));
  }
  if (std::max(size, memory) > 1000 * static_cast<double>(max_bytes.count)) {
    scenes.fail("with their assets, these add up to more than 1000 TB");
  }
  const auto limit = [&](double seconds, const std::string& doing) {
    if (seconds > in_seconds(max_duration)) scenes.fail(doing + " would take more than 10 years");
  };
  for (const std::optional<Bytes>& rate : {file.platform.disk.bandwidth, file.platform.disk.decompression}) {
    if (rate) limit(size / static_cast<double>(rate->count), "reading them all from this disk");
  }
  limit(seconds_of_work(counts, file.platform.costs), "activating them all at these costs");
  if (extent)
    limit(length(extent->max - extent->min) / file.players.speed, "crossing them at the players' speed");
}

WorldFile build_world(Node document, const Overrides& overrides, std::vector<std::string> sources) {
  WorldFile file{.sources = std::move(sources)};
  const Node tree = flatten_layers(std::move(document), overrides, file.sources);
  // `templates` is a place for anchors, and is not read. `extends` is gone by now, but can be suggested.
  const Fields root(tree, {"format",    "extends",      "templates", "start",   "engine",  "platform",
                           "streaming", "flow",         "placement", "saves",   "guards",  "players",
                           "checks",    "settle_limit", "assets",    "scenes",  "volumes", "switchers",
                           "portals",   "levels",       "objects",   "network", "layout",  "participants"});
  if (const Node* extends = root.find("extends")) extends->fail("this can be given only in a file");

  WorldNames names(file.world);
  read_scenes(root, names, file.world);
  read_levels(root, names, file);
  read_connections(root, names, file.world);
  read_triggers(root, names, file.world);
  read_objects(root, names, file.world);
  read_start(root, names, file.world);
  read_participants(root, names, file);

  file.platform = read_platform(root.require("platform"), file.sources);
  read_engine_and_streaming(root, file.world);
  read_settings(root, file);
  check_totals(file, root.require("scenes"));
  return file;
}

}  // namespace

WorldFile read_world(const std::string& path, const Overrides& overrides) {
  return build_world(read_document(path), overrides, {path});
}

WorldFile parse_world(std::string_view text, const std::string& path, const Overrides& overrides) {
  return build_world(parse_document(text, {.name = path}), overrides, {});
}

}  // namespace levelsim
