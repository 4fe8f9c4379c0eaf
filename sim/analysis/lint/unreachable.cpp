// Levels that no transition leads to, scenes that no walk leads to, and scenes that nothing loads.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {
namespace {

// From the open world, a transition may go to any level.
void add_lost_levels(const Setup& setup, LintFindings& findings) {
  const World& world = setup.world;
  if (!world.start_level()) return;
  std::vector<LevelId> reached{world.start_level()};
  Table<LevelId, bool> is_reached(world.levels.size());
  is_reached[reached.front()] = true;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const LevelId next : world.levels[reached[i]].next) {
      if (!is_reached[next]) reached.push_back(next);
      is_reached[next] = true;
    }
  }
  // A world with no `next` at all leaves the order to its scripts, and an assumed one may lack some.
  const bool has_order = std::any_of(world.levels.begin(), world.levels.end(),
                                     [](const Level& level) { return !level.next.empty(); });
  for (const LevelId id : world.levels.ids()) {
    if (is_reached[id]) continue;
    const std::string& name = world.levels[id].name;
    findings.push_back({.rule = LintRule::unreachable,
                        .severity = has_order && !setup.layout.assumed ? Severity::error : Severity::warning,
                        .subject = name,
                        .message = fmt::format("players cannot get to the level {}: no chain of `next` leads "
                                               "there from the level {}; they can reach {} of the {} levels",
                                               name, world.levels[reached.front()].name, reached.size(),
                                               world.levels.size()),
                        .advice = fmt::format("Add {} to the `next` of a level such as {}, or remove it.",
                                              name, world.levels[reached.back()].name)});
  }
}

LintFinding island_finding(const World& world, std::span<const SceneId> island,
                           std::span<const SceneId> walkable_part) {
  std::tuple nearest(infinity, island.front(), walkable_part.front());
  for (const SceneId lost : island) {
    for (const SceneId other : walkable_part) {
      if (world.scenes[lost].space != world.scenes[other].space) continue;
      const Box common = common_part(*world.scenes[lost].bounds, *world.scenes[other].bounds);
      Point gap;
      for (int axis = 0; axis < 3; ++axis) gap[axis] = std::max(common.min[axis] - common.max[axis], 0.0);
      nearest = std::min(nearest, std::tuple(length(gap), lost, other));
    }
  }
  const auto [distance, lost, other] = nearest;
  const std::string &name = world.scenes[lost].name, &goal = world.scenes[other].name;
  const std::string apart = distance == infinity ? fmt::format("{} lies in another space", name)
                            : distance == 0
                                ? fmt::format("{} meets {} only at a corner", name, goal)
                                : fmt::format("{} is {} units from {}", name, rounded_up(distance), goal);
  return {.rule = LintRule::unreachable,
          .severity = Severity::warning,
          .subject = name,
          .message =
              fmt::format("players cannot walk to {} from the start: {}", scene_list(world, island), apart),
          .advice = fmt::format(
              "Unless players only teleport there, make {} a neighbour of {} or join them by a portal.", name,
              goal),
          .distance = distance == infinity ? std::nullopt : std::optional(rounded_up(distance))};
}

void add_lost_scenes(const WorldFacts& facts, LintFindings& findings) {
  const World& world = facts.world;
  std::map<LevelId, std::vector<SceneId>> walkable;
  for (const LevelId level : places_of_play(world))
    walkable[level] = walkable_scenes(facts.setup.atlas, level);
  for (const SceneId id : world.scenes.ids()) {
    const Scene& scene = world.scenes[id];
    if (!facts.demands[id].wanted) {
      findings.push_back({.rule = LintRule::unreachable,
                          .severity = Severity::warning,
                          .subject = scene.name,
                          .message = fmt::format("{} is never loaded: players cannot stand in it, and no "
                                                 "volume, switcher, neighbour or level asks for it",
                                                 scene.name),
                          .advice = "Unless a script needs it, give it a trigger or a level, or remove it."});
      continue;
    }
    const std::vector<SceneId>& walkable_part = walkable[world.level_around(id)];
    const std::span<const SceneId> island = facts.setup.atlas.reachable_from(id);
    if (island.empty() || island.front() != id || walkable_part.empty() ||
        std::ranges::binary_search(walkable_part, id))
      continue;
    // Persistent scenes and a level's own may be there only to be seen.
    if (std::ranges::any_of(island, [&](SceneId each) { return is_streamed(world.scenes[each]); }))
      findings.push_back(island_finding(world, island, walkable_part));
  }
}

}  // namespace

void lint_unreachable(const WorldFacts& facts, LintFindings& findings) {
  add_lost_levels(facts.setup, findings);
  add_lost_scenes(facts, findings);
}

}  // namespace levelsim::analysis
