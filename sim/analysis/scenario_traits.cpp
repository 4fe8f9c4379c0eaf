#include "sim/analysis/scenario_traits.h"

#include <algorithm>
#include <regex>

#include "sim/base/text_file.h"
#include "sim/script/scenario_file.h"

namespace levelsim {
namespace {

// Tells which actions a scenario takes by itself. The runs may all have missed the branch that takes one, so
// the text of its scripts counts too.
class OwnActions {
 public:
  OwnActions(const Scenario& scenario, const CoverageTotals& coverage) : coverage_(coverage) {
    for (const std::string& source : scenario.sources) {
      if (is_lua_file(source)) scripts_ += read_text_file(source) + '\n';
    }
  }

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

}  // namespace levelsim
