#include "sim/analysis/bound/triggers.h"

#include "levelsim/triggers.h"

namespace levelsim::analysis {
namespace {

// The scenes of `edge`, and those within `reach` steps of them.
std::map<SceneId, Want> neighbourhood(const Atlas& atlas, std::vector<SceneId> edge, Reach<int> reach) {
  std::map<SceneId, Want> reached;
  for (const SceneId scene : edge) reached[scene] = Want::active;
  for (int depth = 1; depth <= reach.load && !edge.empty(); ++depth) {
    std::vector<SceneId> next;
    for (const SceneId scene : edge) {
      for (const SceneId other : atlas.neighbours(scene)) {
        if (reached.emplace(other, depth <= reach.activate ? Want::active : Want::loaded).second)
          next.push_back(other);
      }
    }
    edge = std::move(next);
  }
  return reached;
}

Want want_of(Usage usage) { return shows(usage) ? Want::active : Want::loaded; }

}  // namespace

std::map<SceneId, Want> wanted_at(const Setup& setup, Place place) {
  const Atlas& atlas = setup.atlas;
  std::map<SceneId, Want> wanted =
      neighbourhood(atlas, atlas.scenes_at(place), setup.world.streaming.neighbours);
  const auto ask = [&](SceneId scene, Want want) { wanted[scene] = std::max(wanted[scene], want); };
  Trace trace;
  atlas.trace(Layer::radius, place.space, Leg::standing(place.point, {}), trace);
  for (const std::uint32_t region : trace.inside) ask(radius_need(region).scene, radius_need(region).want);
  atlas.trace(Layer::volumes, place.space, Leg::standing(place.point + setup.players.viewpoint, {}), trace);
  for (const std::uint32_t region : trace.inside) {
    const Volume& volume = setup.world.volumes[VolumeId(region)];
    for (const SceneId scene : volume.scenes) ask(scene, want_of(volume.usage));
  }
  return wanted;
}

std::vector<Zone> zones_of(const Setup& setup, SceneId scene, const StreamingSettings& streaming) {
  using Kind = Trigger::Kind;
  const World& world = setup.world;
  const Scene& own = world.scenes[scene];
  std::vector<Zone> zones;
  for (const VolumeId id : setup.atlas.volumes(scene)) {
    const Volume& volume = world.volumes[id];
    zones.push_back({{Kind::volume, id.index()},
                     volume.space,
                     volume.shape,
                     want_of(volume.usage),
                     setup.players.viewpoint,
                     is_blocking(volume.usage)});
  }
  const auto add_radius = [&](double radius, Want want) {
    if (own.bounds && radius > 0)
      zones.push_back({{Kind::radius}, own.space, Round{*own.bounds, radius}, want});
  };
  add_radius(streaming.radius.load, Want::loaded);
  add_radius(streaming.radius.activate, Want::active);
  // Neighbours are mutual, so the scenes that this one reaches are those that reach it.
  for (const auto& [id, want] : neighbourhood(setup.atlas, {scene}, streaming.neighbours)) {
    const Scene& other = world.scenes[id];
    if (id != scene && other.bounds)
      zones.push_back({{Kind::neighbour, id.index()}, other.space, *other.bounds, want});
  }
  return zones;
}

}  // namespace levelsim::analysis
