#include "levelsim/atlas.h"

#include "world/atlas_indices.h"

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
      indices_->add(Layer::radius, scene.space, 2 * id.index(), Round{*scene.bounds, radius.load});
    if (radius.activate > 0) {
      indices_->add(Layer::radius, scene.space, 2 * id.index() + 1, Round{*scene.bounds, radius.activate});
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
      indices_->add(Layer::gates, switcher.space, 2 * id.index() + gate, switcher.gates[gate]);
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
  take_census();
}

Atlas::~Atlas() = default;

bool Atlas::is_empty(Layer layer) const { return !indices_->used[static_cast<std::size_t>(layer)]; }

void Atlas::trace(Layer layer, SpaceId space, const Leg& leg, Trace& trace) const {
  const core::RegionIndex& index = indices_->of(layer, space);
  if (indices_->latest.empty()) return index.trace(leg, trace);
  Indices::Answer& latest = indices_->latest[static_cast<std::size_t>(layer)];
  if (latest.space != space || latest.leg != leg) {
    index.trace(leg, latest.trace);
    latest.space = space;
    latest.leg = leg;
  }
  trace.inside = latest.trace.inside;
  trace.crossings = latest.trace.crossings;
}

void Atlas::remember_traces() { indices_->latest.resize(indices_->used.size()); }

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
  const Scene& scene = world_.scenes[level ? world_.levels[level].scene : world_.start];
  std::optional<Box> bounds = scene.bounds;
  if (level && world_.levels[level].gameplay_bounds) bounds = world_.levels[level].gameplay_bounds;
  return {scene.space, bounds ? bounds->centre() : Point{}};
}

}  // namespace levelsim
