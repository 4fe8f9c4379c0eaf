#include "sim/bound/situation.h"

#include <fmt/format.h>

namespace levelsim::bound {
namespace {

using Kind = Situation::Kind;

class Situations {
 public:
  Situations(const Setup& setup, const Table<SceneId, Demand>& demands,
             const std::function<void(const Situation&)>& visit)
      : atlas_(setup.atlas), world_(setup.world), demands_(demands), visit_(visit) {}

  void visit_all() {
    if (world_.streaming.load_everything) visit_boot();
    const bool by_level = is_worth_pairing_levels();
    for (const SceneId id : world_.scenes.ids()) {
      if (demands_[id].wanted && !(by_level && demands_[id].only_with)) everywhere_.push_back(at_large(id));
    }
    if (!world_.start_level() || !by_level) visit_from({}, by_level);
    if (!by_level) return;
    for (const LevelId level : world_.levels.ids()) visit_from(level, true);
  }

 private:
  // Beyond this, pricing every pair of levels would take longer than the search.
  bool is_worth_pairing_levels() const {
    constexpr double most_roles = 2e7;
    double in_levels = 0, elsewhere = 0;
    for (const Demand& demand : demands_) (demand.only_with ? in_levels : elsewhere) += 1;
    const auto levels = static_cast<double>(world_.levels.size());
    return in_levels * (levels * elsewhere + 2 * in_levels) <= most_roles;
  }

  Role still(SceneId id) const { return {&world_.scenes[id], demands_[id]}; }

  Role at_large(SceneId id) const {
    if (world_.scenes[id].persistent) return still(id);
    const bool active = demands_[id].active;
    return {&world_.scenes[id], demands_[id], !world_.streaming.load_everything, active, active};
  }

  // The last reads of a boot that loads everything end in the first frame that counts.
  void visit_boot() const {
    Situation boot{Kind::boot}, end{Kind::end_of_boot};
    for (const SceneId id : world_.scenes.ids()) {
      const Scene& scene = world_.scenes[id];
      const bool shown =
          scene.persistent || id == world_.start || (scene.level && scene.level == world_.start_level());
      boot.roles.push_back({&scene, demands_[id], true, shown || demands_[id].blocking, false});
      const bool moves = !scene.persistent && demands_[id].blocking;
      end.roles.push_back({&scene, demands_[id], !shown, moves, moves});
    }
    visit_(boot);
    visit_(end);
  }

  // The scenes that go with a level but that players stream, not the level.
  void add_surroundings(LevelId level, std::vector<Role>& roles) const {
    for (const SceneId id : atlas_.scenes_in(world_.levels[level].space)) {
      if (demands_[id].only_with && !world_.scenes[id].level) roles.push_back(at_large(id));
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
    Situation play{Kind::play, current, {}, everywhere_, world_.levels.empty()};
    if (current) {
      add_surroundings(current, play.roles);
      for (const std::vector<SceneId>& stage : stages_of(current)) {
        for (const SceneId scene : stage) play.roles.push_back(still(scene));
      }
    }
    visit_(play);
    for (const LevelId other : world_.levels.ids()) {
      if (transitions && other != current) visit_transitions(play, other);
    }
  }

  // A transition that is called off drops its level at whatever stage it has reached, with a read or, where
  // the engine sees each scene through, an activation still under way. The last stage covers a whole level.
  void visit_transitions(const Situation& play, LevelId other) const {
    Situation comes{Kind::level_comes, play.current, other, play.roles,
                    std::ranges::none_of(play.roles, &Role::rises)};
    Situation goes{Kind::level_goes, play.current, other, play.roles};
    add_surroundings(other, goes.roles);
    for (const std::vector<SceneId>& stage : stages_of(other)) {
      for (const SceneId id : stage) {
        comes.roles.push_back({&world_.scenes[id], demands_[id], true, true, false});
        goes.roles.push_back({&world_.scenes[id], demands_[id], true, world_.engine.one_at_a_time, true});
      }
      for (Situation* situation : {&comes, &goes}) {
        visit_(*situation);
        for (Role& role : std::span(situation->roles).last(stage.size())) role.loads = role.rises = false;
      }
    }
  }

  const Atlas& atlas_;
  const World& world_;
  const Table<SceneId, Demand>& demands_;
  const std::function<void(const Situation&)>& visit_;
  std::vector<Role> everywhere_;
};

}  // namespace

void for_each_situation(const Setup& setup, const Table<SceneId, Demand>& demands,
                        const std::function<void(const Situation&)>& visit) {
  Situations(setup, demands, visit).visit_all();
}

std::string describe(const Situation& situation, const World& world) {
  const auto name = [&](LevelId level) { return fmt::format("level '{}'", world.levels[level].name); };
  const std::string place = situation.current ? " in " + name(situation.current) : "";
  switch (situation.kind) {
    case Kind::level_comes: return fmt::format("while {} comes up{}", name(situation.other), place);
    case Kind::level_goes: return fmt::format("while {} goes down{}", name(situation.other), place);
    case Kind::play: return "during play" + place;
    default: return "as boot ends";
  }
}

}  // namespace levelsim::bound
