#include "sim/analysis/lint/rules.h"

namespace levelsim {

std::string analysis::scene_list(const World& world, std::span<const SceneId> scenes) {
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

std::string_view LintReport::status() const {
  return !passed() ? "FAIL" : findings.empty() ? "PASS" : "WARN";
}

std::vector<LintFinding> lint_world(const Setup& setup, int players, std::span<const SceneId> held) {
  using namespace analysis;
  const WorldFacts facts(setup, players);
  const PlaceSamples samples(setup);
  Shortfalls shortfalls;
  for (const SceneId id : setup.world.scenes.ids()) {
    // A player who never gets into a scene's space cannot be late there.
    const bool is_played = facts.demands[id].wanted;
    shortfalls.add(is_played
                       ? find_shortfalls(setup, facts.doors, id, {setup.world.streaming, facts.switchers[id]})
                       : std::vector<Shortfall>{});
  }
  LintFindings findings;
  lint_short_triggers(facts, shortfalls, findings);
  lint_missed_triggers(facts, shortfalls, findings);
  lint_gate_gaps(facts, findings);
  lint_long_steps(facts, samples, findings);
  lint_memory(facts, samples, findings);
  lint_unreachable(facts, findings);
  lint_missing_timeout(setup, findings);
  lint_float_drift(setup, findings);
  lint_two_controllers(setup, held, findings);
  return findings;
}

}  // namespace levelsim
