#include "sim/input/world_file.h"

#include "sim/input/platform_file.h"
#include "sim/input/world/content.h"
#include "sim/input/world/layers.h"
#include "sim/input/world/settings.h"
#include "sim/input/world/streaming.h"
#include "sim/input/world/totals.h"

namespace levelsim {
namespace {

WorldFile build_world(Node document, const Overrides& overrides, std::vector<std::string> sources) {
  WorldFile file{.sources = std::move(sources)};
  const Node tree = flatten_layers(std::move(document), overrides, file.sources);
  // `templates` is a place for anchors, and is not read. `extends` is gone by now, but can be suggested.
  const Fields root(tree, {"format",    "extends",      "templates", "start",  "engine",  "platform",
                           "streaming", "flow",         "placement", "saves",  "guards",  "players",
                           "checks",    "settle_limit", "assets",    "scenes", "volumes", "switchers",
                           "portals",   "levels",       "objects",   "network"});
  if (const Node* extends = root.find("extends")) extends->fail("this can be given only in a file");

  Directory names(root);
  read_scenes(root, names, file.world);
  read_levels(root, names, file.world);
  read_connections(root, names, file.world);
  read_triggers(root, names, file.world);
  read_objects(root, names, file.world);
  read_start(root, names, file.world);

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
