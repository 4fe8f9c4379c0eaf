#include "sim/analysis/facts/world_facts.h"

namespace levelsim::analysis {
namespace {

// One edge may ask for several scenes. Those wanted active are read first, and among them the nearest.
// The least wait is for their bytes alone, and the most for all of their work.
TimeRange wait_behind_others(const Setup& setup, SceneId scene, const Approach& approach,
                             const std::map<SceneId, Want>& before) {
  const auto urgency = [&](SceneId id, Want want) {
    const Scene& other = setup.world.scenes[id];
    const Point at = approach.after.point;
    const bool is_here = other.bounds && other.space == approach.after.space;
    return std::tuple(want != Want::active, is_here ? length(other.bounds->nearest_to(at) - at) : infinity,
                      id);
  };
  const std::map<SceneId, Want> after = wanted_at(setup, approach.after);
  const auto own = urgency(scene, after.contains(scene) ? after.at(scene) : Want::active);
  TimeRange wait;
  for (const auto& [id, want] : after) {
    const Scene& other = setup.world.scenes[id];
    if (before.contains(id) || !is_streamed(other) || id == scene || own < urgency(id, want)) continue;
    if (setup.world.guards.urgent_first)
      wait.least += disk_time({.bandwidth = setup.platform.disk.bandwidth,
                               .compression = setup.platform.disk.compression},
                              other.size)
                        .least;
    wait.most += std::max(load_time(setup, other).most,
                          want == Want::active ? activation_time(setup, other).most : 0s);
  }
  return wait;
}

TimeRange time_to_read(const Setup& setup, SceneId scene, const Approach& approach) {
  const World& world = setup.world;
  const std::map<SceneId, Want> before = wanted_at(setup, approach.before);
  std::vector<SceneId> resident;
  for (const auto& [id, want] : before) {
    if (id != scene) resident.push_back(id);
  }
  if (!world.scenes[scene].assets.empty()) {
    for (const SceneId id : world.scenes.ids()) {
      if (world.scenes[id].persistent) resident.push_back(id);
    }
  }
  return load_time(setup, world.scenes[scene], resident) + wait_behind_others(setup, scene, approach, before);
}

// The most that the scene's read can take, which limits how far back the search for a trigger goes.
Duration longest_read(const Setup& setup, SceneId scene) {
  Duration time = 2 * load_time(setup, setup.world.scenes[scene]).most;
  for (const VolumeId volume : setup.atlas.volumes(scene)) {
    for (const SceneId other : setup.world.volumes[volume].scenes)
      time += other == scene ? 0s : load_time(setup, setup.world.scenes[other]).most;
  }
  return time;
}

}  // namespace

double safe_lead(const Setup& setup, Duration time) {
  return top_speed(setup.players) * seconds_in(time + setup.platform.frame.budget()) * 1.02;
}

std::vector<Shortfall> find_shortfalls(const Setup& setup, const Doors& doors, SceneId scene,
                                       const ShortfallOptions& options) {
  const Scene& own = setup.world.scenes[scene];
  if (!is_streamed(own) || doors[scene].empty()) return {};
  const std::vector<Zone> zones = zones_of(setup, scene, options.streaming);
  Approaches approaches(setup, doors, scene, zones, options.gates);
  const double speed = top_speed(setup.players);

  std::map<SceneId, Shortfall> worst;
  for (const Door& door : doors[scene]) {
    const Place threshold{setup.world.scenes[door.from].space, door.at(0.5)};
    // A blocking load is up in the frame that asks for it, however long that frame then lasts.
    const bool blocks = own.blocking || std::ranges::any_of(zones, [&](const Zone& zone) {
                          return zone.blocks && zone.holds(threshold);
                        });
    const TimeRange activation =
        blocks ? TimeRange{0s, setup.platform.frame.budget()} : activation_time(setup, own);
    for (const Want want : {Want::loaded, Want::active}) {
      const bool reads = want == Want::loaded;
      if (reads && (blocks || options.streaming.load_everything)) continue;
      TimeRange time = activation + TimeRange{0s, options.delay};
      const Duration longest = time.most + (reads ? longest_read(setup, scene) : 0s);
      const std::optional<Approach> approach = approaches.shortest(door, want, speed * seconds_in(longest));
      if (!approach) continue;
      const TimeRange read = reads ? time_to_read(setup, scene, *approach) : TimeRange{};
      time = time + read;
      // A trigger can be crossed at any point of a frame, and a read can draw the longest latency.
      const TimeRange latency = reads ? disk_time(setup.platform.disk, {}) : TimeRange{};
      const Duration reached = (blocks ? 0s : activation.most) + read.least + latency.most - latency.least;
      if (approach->lead >= speed * seconds_in(time.most)) continue;
      const Shortfall found{scene, door.from, door.jump, *approach,
                            want,  time,      reached,   safe_lead(setup, time.most) - approach->lead};
      Shortfall& known = worst[door.from];
      if (found.missing > known.missing) known = found;
    }
  }
  std::vector<Shortfall> all;
  all.reserve(worst.size());
  for (const auto& [from, shortfall] : worst) all.push_back(shortfall);
  std::ranges::stable_sort(all, std::ranges::greater(), &Shortfall::missing);
  return all;
}

WorldFacts::WorldFacts(const Setup& world_setup, int most_players)
    : setup(world_setup),
      world(setup.world),
      players(most_players),
      doors(find_doors(setup.atlas)),
      demands(find_demands(setup, {.players = players})),
      switchers(world.scenes.size()),
      bypasses(world.scenes.size()) {
  for (const SwitcherId id : world.switchers.ids()) switchers[world.switchers[id].scene].push_back(id);
  for (const SceneId id : world.scenes.ids()) {
    if (is_streamed(world.scenes[id])) bypasses[id] = find_bypasses(setup.atlas, doors, id, switchers[id]);
  }
}

}  // namespace levelsim::analysis
