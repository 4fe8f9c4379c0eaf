#include "sim/bound/demand.h"

namespace levelsim::bound {
namespace {

class Survey {
 public:
  explicit Survey(const Setup& setup)
      : setup_(setup), world_(setup.world), demands_(setup.world.scenes.size()) {}

  Table<SceneId, Demand> take(const Conduct& conduct) {
    ask(world_.start, Want::active, world_.start_level());
    for (const SceneId id : world_.scenes.ids()) {
      const Scene& scene = world_.scenes[id];
      if (scene.level) ask(id, Want::active, scene.level);
      if (scene.bounds) ask_from_ground(id);
      if (scene.persistent || conduct.holds_scenes) ask(id, Want::active, {});
      if (world_.streaming.load_everything || conduct.holds_scenes) ask(id, Want::loaded, {});
      demands_[id].blocking = scene.blocking || conduct.holds_scenes;
    }
    for (const Switcher& switcher : world_.switchers) ask_in(switcher.space, switcher.scene, Want::active);
    for (const Volume& volume : world_.volumes) ask_from_volume(volume);
    return std::move(demands_);
  }

 private:
  // `with` is the level that the holder belongs to, if any.
  void ask(SceneId scene, Want want, LevelId with) {
    Demand& demand = demands_[scene];
    // A transition clears out only the old level's own space, and under `allow` may not get to do that.
    const bool goes_with_it = world_.level_around(scene) == with && (!demand.wanted || demand.only_with) &&
                              world_.flow.overlap != FlowSettings::Overlap::allow;
    demand.only_with = goes_with_it ? with : LevelId{};
    demand.wanted = true;
    demand.active = demand.active || want == Want::active;
    demand.dormant = demand.dormant || want == Want::loaded;
  }

  // Players never leave the levels once they are in one.
  void ask_in(SpaceId space, SceneId scene, Want want) {
    const LevelId level = world_.spaces[space].level;
    if (level || !world_.start_level()) ask(scene, want, level);
  }

  void ask_from_ground(SceneId scene) {
    const StreamingSettings& streaming = world_.streaming;
    const SpaceId space = world_.scenes[scene].space;
    ask_in(space, scene, Want::active);
    if (streaming.radius.load > streaming.radius.activate) ask_in(space, scene, Want::loaded);
    if (streaming.neighbours.load == 0) return;
    std::vector<SceneId> around{scene};
    for (std::size_t next = 0; next < around.size(); ++next) {
      for (const SceneId neighbour : setup_.atlas.neighbours(around[next])) {
        ask_in(space, neighbour, Want::active);
        if (streaming.neighbours.load > streaming.neighbours.activate) ask_in(space, neighbour, Want::loaded);
        // One with bounds passes the demand on in its own turn.
        const bool is_new = !world_.scenes[neighbour].bounds && std::ranges::count(around, neighbour) == 0;
        if (is_new && streaming.neighbours.load > 1) around.push_back(neighbour);
      }
    }
  }

  void ask_from_volume(const Volume& volume) {
    if (volume.preview_only) return;
    const Want want = shows(volume.usage)                  ? Want::active
                      : volume.usage == Usage::load_hidden ? Want::loaded
                                                           : Want::kept;
    for (const SceneId scene : volume.scenes) {
      ask_in(volume.space, scene, want);
      if (world_.engine.volumes_keep_scenes) demands_[scene].only_with = {};
      if (is_blocking(volume.usage)) demands_[scene].blocking = true;
    }
  }

  const Setup& setup_;
  const World& world_;
  Table<SceneId, Demand> demands_;
};

}  // namespace

Table<SceneId, Demand> find_demands(const Setup& setup, const Conduct& conduct) {
  return Survey(setup).take(conduct);
}

}  // namespace levelsim::bound
