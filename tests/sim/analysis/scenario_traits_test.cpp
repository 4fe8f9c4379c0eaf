#include "sim/analysis/scenario_traits.h"

#include "tests/sim/analysis/two_scenes.h"

namespace levelsim {
namespace {

class Traits : public TwoScenes {
 protected:
  ScenarioTraits walking(const std::string& body, const Tally& tally = {}) const {
    const std::string world = world_with("");
    return traits_of(read_scenario(body.empty() ? world : scenario_with("world.yaml", body)),
                     {.roam = {.actions = {RoamAction::walk}}}, tally);
  }
};

TEST_F(Traits, RoamingDoesOnlyWhatItsActionsAllow) {
  for (const char* body : {"", "sim:roam()"}) {
    const ScenarioTraits traits = walking(body);
    EXPECT_TRUE(traits.moves);
    EXPECT_FALSE(traits.restarts || traits.restores || traits.transitions || traits.holds_scenes);
  }
}

TEST_F(Traits, ACallCountsEvenIfNoRunMadeIt) {
  const ScenarioTraits traits =
      walking("if sim:int(1, 1000000) == 1 then sim:restart() sim['need'](sim, 'cave') end");
  EXPECT_TRUE(traits.restarts);
  EXPECT_TRUE(traits.holds_scenes);
  EXPECT_FALSE(traits.restores);
}

TEST_F(Traits, ACallCountsEvenIfNoScriptSpellsItOut) {
  Tally tally;
  tally.statistics.coverage.runs[stimulus_of(Action::restore)][circumstance_of(Phase::ready)] = 1;
  EXPECT_TRUE(walking("sim['re' .. 'store'](sim, 'a')", tally).restores);
}

}  // namespace
}  // namespace levelsim
