#include "levelsim/atlas.h"

#include "levelsim/triggers.h"
#include "world/region_index.h"

namespace levelsim {

Atlas::Atlas(const World& world)
    : world_(world),
      indices_(std::make_unique<Indices>()),
      neighbours_(world.scenes.size()),
      volumes_(world.scenes.size()),
      scenes_in_(world.spaces.size()),
      links_(world.scenes.size()) {
  indices_->by_space.grow_to(SpaceId(world.spaces.size() - 1));
  const Reach<double> radius = world.streaming.radius;
  for (const SceneId id : world.scenes.ids()) {
    const Scene& scene = world.scenes[id];
    scenes_in_[scene.space].push_back(id);
    for (const SceneId other : scene.neighbours) {
      neighbours_[id].push_back(other);
      neighbours_[other].push_back(id);
    }
    if (!scene.bounds) continue;
    indices_->add(Layer::ground, scene.space, id.index(), *scene.bounds);
    if (scene.level) continue;
    if (radius.load > 0)
      indices_->add(Layer::radius, scene.space, radius_region(id, Want::loaded),
                    Round{*scene.bounds, radius.load});
    if (radius.activate > 0) {
      indices_->add(Layer::radius, scene.space, radius_region(id, Want::active),
                    Round{*scene.bounds, radius.activate});
    }
  }
  for (const VolumeId id : world.volumes.ids()) {
    const Volume& volume = world.volumes[id];
    if (volume.preview_only) continue;
    indices_->add(Layer::volumes, volume.space, id.index(), volume.shape);
    for (const SceneId scene : volume.scenes) volumes_[scene].push_back(id);
  }
  for (const SwitcherId id : world.switchers.ids()) {
    const Switcher& switcher = world.switchers[id];
    for (const std::uint32_t gate : {0U, 1U}) {
      indices_->add(Layer::gates, switcher.space, Gate{id, gate}.region(), switcher.gates[gate]);
    }
  }
  for (const Portal& portal : world.portals) {
    neighbours_[portal.ends[0].scene].push_back(portal.ends[1].scene);
    neighbours_[portal.ends[1].scene].push_back(portal.ends[0].scene);
  }
  for (std::vector<SceneId>& list : neighbours_) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  for (auto& layers : indices_->by_space) {
    for (core::RegionIndex& index : layers) index.build();
  }
  link_scenes();
  group_islands();
  summarize();
}

Atlas::~Atlas() = default;

void Atlas::summarize() {
  for (const SceneId id : world_.scenes.ids()) {
    if (world_.scenes[id].persistent) summary_.persistent.push_back(id);
    if (volumes_[id].size() > 1) summary_.has_scenes_with_several_volumes = true;
  }
  summary_.volume_links = Table<SpaceId, std::int64_t>(world_.spaces.size());
  for (const VolumeId id : world_.volumes.ids()) {
    const Volume& volume = world_.volumes[id];
    if (!volume.enabled) summary_.disabled.push_back(id);
    if (volume.enabled && !volume.preview_only)
      summary_.volume_links[volume.space] += std::ssize(volume.scenes);
  }
}

bool Atlas::is_empty(Layer layer) const { return !indices_->used[static_cast<std::size_t>(layer)]; }

void Atlas::trace(Layer layer, SpaceId space, const Leg& leg, Trace& trace) const {
  indices_->of(layer, space).trace(leg, trace);
}

std::vector<SceneId> Atlas::scenes_at(Place place) const {
  std::vector<SceneId> scenes;
  indices_->of(Layer::ground, place.space)
      .search([&](const Box& box) { return box.contains(place.point); },
              [&](std::uint32_t id, const Shape& shape) {
                if (contains(shape, place.point)) scenes.emplace_back(id);
              });
  std::sort(scenes.begin(), scenes.end());
  return scenes;
}

Place Atlas::entrance(LevelId level) const {
  Place place = camera_target(level);
  if (!level) return place;
  const std::optional<Box>&gameplay = world_.levels[level].gameplay_bounds,
        &main = world_.scenes[world_.levels[level].scene].bounds;
  double floor = place.point.z;
  for (const SceneId scene : scenes_at(place)) {
    if (const Box& ground = *world_.scenes[scene].bounds; !ground.is_flat())
      floor = std::min(floor, ground.min.z);
  }
  if (gameplay) floor = std::max(floor, gameplay->min.z);
  // Adding the level's offset and taking it off again must not round a player through the floor.
  const double lift = main && !main->is_flat() ? -main->min.z : 0;
  place.point.z = floor + lift - lift < floor ? floor + 1e-12 * (std::abs(floor) + std::abs(lift)) : floor;
  return place;
}

Place Atlas::camera_target(LevelId level) const {
  const Scene& scene = world_.scenes[level ? world_.levels[level].scene : world_.start];
  std::optional<Box> bounds = scene.bounds;
  if (level && world_.levels[level].gameplay_bounds) bounds = world_.levels[level].gameplay_bounds;
  return {scene.space, bounds ? bounds->centre() : Point{}};
}

}  // namespace levelsim
