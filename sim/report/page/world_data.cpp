#include "sim/report/page/parts.h"

namespace levelsim::page {
namespace {

using Outline = std::vector<double>;

Outline outline_of(const Box& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

Outline outline_of(const Round& round) {
  Outline outline = outline_of(round.core);
  outline.push_back(round.radius);
  return outline;
}

Outline outline_of(const Polygon& polygon) {
  Outline outline;
  for (const Point& corner : polygon.corners) outline.insert(outline.end(), {corner.x, corner.y});
  return outline;
}

// Its section at half its height: what each face leaves of the bounds.
Outline outline_of(const Convex& convex) {
  const auto& [low, high] = convex.bounds;
  const double z = convex.bounds.centre().z;
  std::vector<Point> corners{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}};
  for (const Convex::Face& face : convex.faces) {
    std::vector<Point> left;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point from = corners[i], to = corners[(i + 1) % corners.size()];
      const double before = dot(face.normal, from) - face.distance,
                   after = dot(face.normal, to) - face.distance;
      if (before <= 0) left.push_back(from);
      if ((before <= 0) != (after <= 0)) left.push_back(from + (to - from) * (before / (before - after)));
    }
    corners = std::move(left);
  }
  return corners.size() < 3 ? outline_of(convex.bounds) : outline_of(Polygon{corners});
}

std::string scene_data(const Scene& scene) {
  std::string text = fmt::format("[{},{},{},{}", json_text(scene.name), scene.space.index(), scene.size.count,
                                 scene.counts.objects);
  for (const double side : scene.bounds ? outline_of(*scene.bounds) : Outline())
    text += "," + coordinate(side);
  return text + "]";
}

// `volume` is -1 for a gate, and -2 for a level's exit.
std::string trigger_data(const std::string& name, SpaceId space, std::int64_t volume, bool enabled,
                         const std::vector<SceneId>& scenes, const Shape& shape) {
  return fmt::format(
      "[{},{},{},{:d},{},{}]", json_text(name), space.index(), volume, enabled,
      json_list(scenes, [](SceneId scene) { return std::to_string(scene.index()); }),
      json_list(std::visit([](const auto& kind) { return outline_of(kind); }, shape), coordinate));
}

std::string triggers_data(const WorldFile& file) {
  const World& world = file.world;
  std::vector<std::string> triggers;
  for (const VolumeId id : world.volumes.ids()) {
    const Volume& volume = world.volumes[id];
    if (volume.preview_only) continue;
    triggers.push_back(
        trigger_data(volume.name, volume.space, id.index(), volume.enabled, volume.scenes, volume.shape));
  }
  for (const Switcher& switcher : world.switchers) {
    for (const Shape& gate : switcher.gates)
      triggers.push_back(trigger_data(switcher.name, switcher.space, -1, true, {switcher.scene}, gate));
  }
  for (const LevelExit& exit : file.exits) {
    const Level& to = world.levels[exit.to];
    triggers.push_back(trigger_data(exit.name + " to " + to.name, world.levels[exit.from].space, -2, true,
                                    {to.scene}, exit.shape));
  }
  return json_list(triggers);
}

}  // namespace

std::string world_data(const WorldFile& file, bool is_game) {
  const World& world = file.world;
  const auto end_data = [&](const Portal::End& end) {
    return fmt::format("{},{},{}", world.scenes[end.scene].space.index(), coordinate(end.at.x),
                       coordinate(end.at.y));
  };
  const auto portal_data = [&](const Portal& portal) {
    return fmt::format("[{},{}]", end_data(portal.ends[0]), end_data(portal.ends[1]));
  };
  return fmt::format(
      R"({{"isGame":{},"isYDown":{},"spaces":{},"scenes":{},"triggers":{},"portals":{}}})", is_game,
      file.layout.y_down, json_list(world.spaces, [](const Space& space) { return json_text(space.name); }),
      json_list(world.scenes, scene_data), triggers_data(file), json_list(world.portals, portal_data));
}

}  // namespace levelsim::page
