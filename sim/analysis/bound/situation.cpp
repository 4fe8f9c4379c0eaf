#include "sim/analysis/bound/situation.h"

#include <fmt/format.h>

#include <set>

#include "sim/analysis/bound/triggers.h"

namespace levelsim::analysis {
namespace {

class DemandFinder {
 public:
  DemandFinder(const Setup& setup, const ScenarioTraits& traits)
      : setup_(setup), world_(setup.world), traits_(traits), demands_(setup.world.scenes.size()) {}

  Table<SceneId, Demand> take() {
    if (!traits_.moves) find_scenes_near_entrances();
    ask(world_.start, Want::active, world_.start_level());
    for (const SceneId id : world_.scenes.ids()) {
      const Scene& scene = world_.scenes[id];
      if (scene.bounds) ask_from_ground(id);
      if (scene.persistent || traits_.holds_scenes) ask(id, Want::active, {});
      if (world_.streaming.load_everything || traits_.holds_scenes) ask(id, Want::loaded, {});
      demands_[id].blocking = scene.blocking || traits_.holds_scenes;
    }
    for (const LevelId level : world_.levels.ids()) {
      if (!is_played(level)) continue;
      ask_from_level(level, world_.levels[level].scene);
      for (const SceneId sublevel : world_.levels[level].sublevels) ask_from_level(level, sublevel);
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

  void ask_from_level(LevelId level, SceneId scene) {
    ask(scene, Want::active, level);
    Demand& demand = demands_[scene];
    demand.shared = demand.shared || world_.scenes[scene].level != level;
    demand.blocking = demand.blocking || (world_.flow.loading_screen && !hides_level_changes(world_));
  }

  // No level stands for the open world, to which players never return from a level.
  bool is_played(LevelId level) const {
    if (!level) return !world_.start_level();
    return traits_.transitions || level == world_.level_around(world_.start);
  }

  void find_scenes_near_entrances() {
    const auto add_around = [&](LevelId level) {
      if (!is_played(level)) return;
      for (const auto& [scene, want] : wanted_at(setup_, setup_.atlas.entrance(level)))
        near_entrances_.insert(scene);
    };
    add_around({});
    for (const LevelId level : world_.levels.ids()) add_around(level);
    // An entrance may lie in both gates of a switcher.
    for (const Switcher& switcher : world_.switchers) near_entrances_.insert(switcher.scene);
  }

  void ask_in(SpaceId space, SceneId scene, Want want) {
    const LevelId level = world_.spaces[space].level;
    if (is_played(level) && (traits_.moves || near_entrances_.contains(scene))) ask(scene, want, level);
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
        // A neighbour with bounds passes the demand on in its own turn.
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
  const ScenarioTraits& traits_;
  Table<SceneId, Demand> demands_;
  std::set<SceneId> near_entrances_;  // all that players who never move can ask for
};

class Situations {
 public:
  Situations(const Setup& setup, const ScenarioTraits& traits, const Table<SceneId, Demand>& demands,
             const std::function<void(const Situation&)>& visit)
      : atlas_(setup.atlas),
        world_(setup.world),
        demands_(demands),
        visit_(visit),
        transitions_(traits.transitions) {}

  void visit_all() {
    if (world_.streaming.load_everything) visit_boot();
    const bool by_level = is_worth_pairing_levels();
    for (const SceneId id : world_.scenes.ids()) {
      if (demands_[id].wanted && !(by_level && demands_[id].only_with)) everywhere_.push_back(streamed(id));
    }
    if (!world_.start_level() || !by_level) visit_from({}, by_level && transitions_);
    if (!by_level) return;
    for (const LevelId level : world_.levels.ids()) {
      if (transitions_ || level == world_.level_around(world_.start)) visit_from(level, transitions_);
    }
  }

 private:
  // With too many levels, pricing every pair of levels would take longer than the search.
  bool is_worth_pairing_levels() const {
    constexpr double most_activities = 2e7;
    double in_levels = 0, elsewhere = 0;
    for (const Demand& demand : demands_) (demand.only_with ? in_levels : elsewhere) += 1;
    const auto levels = static_cast<double>(world_.levels.size());
    return in_levels * (levels * elsewhere + 2 * in_levels) <= most_activities;
  }

  SceneActivity unchanging(SceneId id) const { return {&world_.scenes[id], demands_[id]}; }

  SceneActivity streamed(SceneId id) const {
    if (world_.scenes[id].persistent) return unchanging(id);
    const bool active = demands_[id].active;
    return {&world_.scenes[id], demands_[id], !world_.streaming.load_everything, active, active};
  }

  // The last reads of a boot that loads everything end in the first frame that counts.
  void visit_boot() const {
    Situation boot{Situation::Kind::boot}, end{Situation::Kind::end_of_boot};
    for (const SceneId id : world_.scenes.ids()) {
      const Scene& scene = world_.scenes[id];
      const bool shown =
          scene.persistent || id == world_.start || (scene.level && scene.level == world_.start_level());
      boot.activities.push_back({&scene, demands_[id], true, shown || demands_[id].blocking, false});
      const bool moves = !scene.persistent && demands_[id].blocking;
      end.activities.push_back({&scene, demands_[id], !shown, moves, moves});
    }
    visit_(boot);
    visit_(end);
  }

  // The scenes that go with a level but that players stream, not the level.
  void add_surroundings(LevelId level, std::vector<SceneActivity>& activities) const {
    for (const SceneId id : atlas_.scenes_in(world_.levels[level].space)) {
      if (demands_[id].only_with && !world_.scenes[id].level) activities.push_back(streamed(id));
    }
  }

  // A level's own scenes in the order in which they come up; those of one stage come side by side.
  std::vector<std::vector<SceneId>> stages_of(LevelId id) const {
    const Level& level = world_.levels[id];
    std::vector<std::vector<SceneId>> stages{{level.scene}};
    for (const SceneId scene : level.sublevels) {
      if (!level.together || stages.size() == 1) stages.emplace_back();
      stages.back().push_back(scene);
    }
    for (std::vector<SceneId>& stage : stages)
      std::erase_if(stage, [&](SceneId scene) { return !demands_[scene].only_with; });
    return stages;
  }

  void visit_from(LevelId current, bool transitions) const {
    Situation play{Situation::Kind::play, current, {}, everywhere_, world_.levels.empty()};
    if (current) {
      add_surroundings(current, play.activities);
      for (const std::vector<SceneId>& stage : stages_of(current)) {
        for (const SceneId scene : stage) play.activities.push_back(unchanging(scene));
      }
    }
    visit_(play);
    if (!transitions || hides_level_changes(world_)) return;
    for (const LevelId other : world_.levels.ids()) {
      if (other != current || world_.can_reload(other)) visit_transitions(play, other);
    }
  }

  // A transition that is called off drops its level at whatever stage it has reached, with a read or, where
  // the engine sees each scene through, an activation still under way. The last stage covers a whole level.
  void visit_transitions(const Situation& play, LevelId other) const {
    Situation comes{Situation::Kind::level_comes, play.current, other, play.activities,
                    std::ranges::none_of(play.activities, &SceneActivity::activates)};
    Situation goes{Situation::Kind::level_goes, play.current, other, play.activities};
    add_surroundings(other, goes.activities);
    for (const std::vector<SceneId>& stage : stages_of(other)) {
      for (const SceneId id : stage) {
        comes.activities.push_back({&world_.scenes[id], demands_[id], true, true, false});
        goes.activities.push_back(
            {&world_.scenes[id], demands_[id], true, world_.engine.one_at_a_time, true});
      }
      for (Situation* situation : {&comes, &goes}) {
        visit_(*situation);
        for (SceneActivity& activity : std::span(situation->activities).last(stage.size()))
          activity.loads = activity.activates = false;
      }
    }
  }

  const Atlas& atlas_;
  const World& world_;
  const Table<SceneId, Demand>& demands_;
  const std::function<void(const Situation&)>& visit_;
  bool transitions_;
  std::vector<SceneActivity> everywhere_;
};

}  // namespace

Table<SceneId, Demand> find_demands(const Setup& setup, const ScenarioTraits& traits) {
  return DemandFinder(setup, traits).take();
}

void for_each_situation(const Setup& setup, const ScenarioTraits& traits,
                        const Table<SceneId, Demand>& demands,
                        const std::function<void(const Situation&)>& visit) {
  Situations(setup, traits, demands, visit).visit_all();
}

std::string describe(const Situation& situation, const World& world) {
  const auto name = [&](LevelId level) { return fmt::format("level '{}'", world.levels[level].name); };
  const std::string place = situation.current ? " in " + name(situation.current) : "";
  switch (situation.kind) {
    case Situation::Kind::level_comes:
      return fmt::format("while {} comes up{}", name(situation.other), place);
    case Situation::Kind::level_goes:
      return fmt::format("while {} goes down{}", name(situation.other), place);
    case Situation::Kind::play: return "during play" + place;
    default: return "as boot ends";
  }
}

}  // namespace levelsim::analysis
