#include "sim/analysis/scenario_traits.h"

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "sim/base/text_file.h"
#include "sim/script/scenario_file.h"

namespace levelsim {
namespace {

std::string scripts_of(const Scenario& scenario) {
  std::string scripts;
  for (const std::string& source : scenario.sources) {
    if (is_lua_file(source)) scripts += read_text_file(source) + '\n';
  }
  return scripts;
}

// Tells which actions a scenario takes by itself. The runs may all have missed the branch that takes one, so
// the text of its scripts counts too.
class OwnActions {
 public:
  OwnActions(const Scenario& scenario, const CoverageTotals& coverage)
      : coverage_(coverage), scripts_(scripts_of(scenario)) {}

  // A call reads `sim:restart`, `sim.restart` or `sim["restart"]`.
  bool is_named(Action action) const {
    return std::regex_search(scripts_,
                             std::regex(R"((:|\.|\[ ?["']) ?)" + std::string(name_of(action)) + R"(\b)"));
  }
  bool has(Action action) const {
    return is_named(action) || std::ranges::any_of(coverage_.runs[stimulus_of(action)],
                                                   [](std::int64_t runs) { return runs > 0; });
  }

 private:
  const CoverageTotals& coverage_;
  std::string scripts_;
};

}  // namespace

ScenarioTraits traits_of(const Scenario& scenario, const RunOptions& options, const Tally& climbed) {
  const OwnActions own(scenario, climbed.statistics.coverage);
  // An interrupt may be a restart or a transition whatever the actions are.
  ScenarioTraits traits =
      names_in(options.interrupts).empty() ? traits_of_roaming(options.roam.actions) : ScenarioTraits{};
  traits.players = std::max(climbed.extremes.players, options.roam.players.value_or(0));
  traits.holds_scenes = climbed.extremes.holds_scenes || own.is_named(Action::need);
  traits.faults = options.faults;
  traits.moves = traits.moves || is_lua_file(scenario.path);
  traits.restarts = traits.restarts || own.has(Action::restart);
  traits.restores = traits.restores || own.has(Action::restore);
  traits.transitions = traits.transitions || own.has(Action::transition);
  return traits;
}

std::vector<SceneId> scenes_held_by(const Scenario& scenario) {
  // A driver's own calls of `need` would read the same, and it need not follow the volumes.
  if (!scenario.driver_path.empty()) return {};
  const std::regex call(R"([:.]need ?\(? ?(["'])(.{1,200}?)\1)");
  std::set<std::string> names;
  std::istringstream scripts(scripts_of(scenario));
  for (std::string line; std::getline(scripts, line);) {
    line = line.substr(0, line.find("--"));
    for (auto match = std::sregex_iterator(line.begin(), line.end(), call); match != std::sregex_iterator();
         ++match)
      names.insert(match->str(2));
  }
  const World& world = scenario.setup->world;
  std::vector<SceneId> scenes;
  for (const SceneId scene : world.scenes.ids()) {
    if (names.contains(world.scenes[scene].name)) scenes.push_back(scene);
  }
  return scenes;
}

}  // namespace levelsim
