#include "sim/advice/lint/rules.h"

namespace levelsim {

std::string advice::scene_list(const World& world, std::span<const SceneId> scenes) {
  constexpr std::size_t most = 5;
  std::vector<std::string> names;
  for (const SceneId scene : scenes.first(std::min(scenes.size(), most)))
    names.push_back(world.scenes[scene].name);
  if (scenes.size() > most) names.push_back(fmt::format("{} more", scenes.size() - most));
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

bool LintReport::passed() const {
  return std::ranges::none_of(
      findings, [&](const LintFinding& finding) { return strict || finding.severity == Severity::error; });
}

std::vector<LintFinding> lint_world(const Setup& setup, int players) {
  using namespace advice;
  const Survey survey(setup, players);
  const Haunts haunts(setup);
  Shortfalls shortfalls;
  for (const SceneId id : setup.world.scenes.ids()) {
    // A player who never gets into a scene's space cannot be late there.
    const bool is_played = survey.demands[id].wanted;
    shortfalls.add(
        is_played ? find_shortfalls(setup, survey.doors, id, {setup.world.streaming, survey.switchers[id]})
                  : std::vector<Shortfall>{});
  }
  LintFindings findings;
  lint_short_triggers(survey, shortfalls, findings);
  lint_missed_triggers(survey, shortfalls, findings);
  lint_gate_gaps(survey, findings);
  lint_long_steps(survey, haunts, findings);
  lint_memory(survey, haunts, findings);
  lint_unreachable(survey, findings);
  return findings;
}

}  // namespace levelsim
