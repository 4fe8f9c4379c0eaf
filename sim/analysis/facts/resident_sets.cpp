#include "sim/analysis/facts/resident_sets.h"

#include "levelsim/memory_ledger.h"
#include "sim/analysis/bound/triggers.h"
#include "sim/analysis/facts/gate_walk.h"

namespace levelsim::analysis {
namespace {

// One point in each stretch between two edges, on eight spokes from the scene's centre.
std::vector<Point> sample_points(const Setup& setup, const Scene& scene) {
  const Point centre = scene.bounds->centre();
  const Box floor = clear_of_walls(*scene.bounds);
  std::vector<Point> points{centre};
  Trace trace;
  for (const double x : {floor.min.x, centre.x, floor.max.x}) {
    for (const double y : {floor.min.y, centre.y, floor.max.y}) {
      const Leg spoke = slow_leg(centre, {x, y, centre.z});
      std::set<Time> edges;
      for (const Layer layer : {Layer::ground, Layer::volumes, Layer::radius, Layer::gates}) {
        setup.atlas.trace(layer, scene.space,
                          layer == Layer::volumes ? spoke.moved(setup.players.viewpoint) : spoke, trace);
        for (const Crossing& crossing : trace.crossings) edges.insert(crossing.time);
      }
      for (auto edge = edges.begin(); edge != edges.end();) {
        const Time from = *edge, to = ++edge == edges.end() ? spoke.end : *edge;
        points.push_back(spoke.at(from + (to - from) / 2));
      }
    }
  }
  return points;
}

// Adds up scenes, with what they share counted once.
class SceneTotal {
 public:
  SceneTotal(const World& world, Measure measure)
      : world_(world), measure_(measure), has_(world.scenes.size()), has_asset_(world.assets.size()) {}

  std::int64_t gain_from(std::span<const SceneId> scenes) const {
    std::int64_t gain = 0;
    std::set<AssetId> assets;
    for (const SceneId id : scenes) {
      if (has_[id]) continue;
      const Scene& scene = world_.scenes[id];
      gain += measure_ == Measure::objects ? scene.counts.objects : scene.memory.count;
      for (const AssetId asset : scene.assets) {
        if (measure_ == Measure::memory && !has_asset_[asset] && assets.insert(asset).second)
          gain += world_.assets[asset].memory.count;
      }
    }
    return gain;
  }

  void add(std::span<const SceneId> scenes, ResidentSet& resident) {
    resident.weight += gain_from(scenes);
    for (const SceneId id : scenes) {
      if (!has_[id]) resident.scenes.push_back(id);
      has_[id] = true;
      for (const AssetId asset : world_.scenes[id].assets) has_asset_[asset] = true;
    }
  }

 private:
  const World& world_;
  Measure measure_;
  Table<SceneId, bool> has_;
  Table<AssetId, bool> has_asset_;
};

}  // namespace

PlaceSamples::PlaceSamples(const Setup& setup) : setup_(setup) {
  for (const LevelId level : places_of_play(setup.world)) sample(level);
}

void PlaceSamples::sample(LevelId level) {
  std::vector<Sample>& samples = samples_[level];
  std::set<std::vector<SceneId>> known;
  GateFollower gates(setup_.atlas);
  for (const SceneId id : walkable_scenes(setup_.atlas, level)) {
    const Scene& scene = setup_.world.scenes[id];
    const Place centre{scene.space, scene.bounds->centre()};
    const GateState at_centre = gates.walk_to(id, centre.point);
    for (const Point point : sample_points(setup_, scene)) {
      GateState state = at_centre;
      gates.walk(state, centre, point);
      std::set<SceneId> needed(state.switchers.needed().begin(), state.switchers.needed().end());
      for (const auto& [wanted, want] : wanted_at(setup_, {scene.space, point})) needed.insert(wanted);
      const std::vector<SceneId> scenes(needed.begin(), needed.end());
      if (known.insert(scenes).second) samples.push_back({id, {scene.space, point}, scenes});
    }
  }
}

ResidentSet PlaceSamples::heaviest(LevelId level, int players, Measure measure) const {
  const World& world = setup_.world;
  std::vector<SceneId> always;
  for (const SceneId id : world.scenes.ids()) {
    const Scene& scene = world.scenes[id];
    if (scene.persistent || world.streaming.load_everything || (level && world.levels[level].streams(id)))
      always.push_back(id);
  }
  ResidentSet resident{.level = level, .fixed = always.size()};
  SceneTotal total(world, measure);
  total.add(always, resident);
  for (int player = 0; player < players; ++player) {
    const Sample* best = nullptr;
    std::int64_t most = 0;
    for (const Sample& each : samples_.at(level)) {
      const std::int64_t gain = total.gain_from(each.scenes);
      if (gain > most) best = &each;
      most = std::max(most, gain);
    }
    if (best == nullptr) break;
    resident.player_scenes.push_back(best->ground);
    resident.places.push_back(best->place);
    total.add(best->scenes, resident);
  }
  return resident;
}

std::vector<SceneId> walkable_scenes(const Atlas& atlas, LevelId level) {
  std::set<SceneId> scenes;
  for (const SceneId first : atlas.scenes_at(atlas.entrance(level))) {
    const std::span<const SceneId> island = atlas.reachable_from(first);
    scenes.insert(island.begin(), island.end());
  }
  return {scenes.begin(), scenes.end()};
}

std::vector<LevelId> places_of_play(const World& world) {
  std::vector<LevelId> levels;
  if (!world.start_level()) levels.emplace_back();
  for (const LevelId level : world.levels.ids()) levels.push_back(level);
  return levels;
}

bool leaves_garbage(const World& world) {
  using Garbage = EngineRules::Garbage;
  return world.engine.garbage == Garbage::scenes ||
         (world.engine.garbage == Garbage::assets && !world.assets.empty());
}

Bytes memory_of(const World& world, std::span<const SceneId> scenes) {
  MemoryLedger memory(world);
  for (const SceneId scene : std::set<SceneId>(scenes.begin(), scenes.end())) memory.claim(scene);
  return memory.used();
}

}  // namespace levelsim::analysis
