#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Program, ReplayPrintsTheStateAtEachMomentAskedFor) {
  write_scenario(
      "walk.lua",
      "sim:join('ada', { at = { 10, 10 } }) sim:log('hp', 3) sim:wait('5s') sim:check(false, 'never')");
  const std::string replay = scenario_of("levelsim fuzz walk.lua --runs 1", 1)["findings"][0]["replay"];
  const Finished run = shell("levelsim replay " + replay + " --at 0s,2.5s --at 1h");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(
      run.out,
      AllOf(HasSubstr("State at 0.000 s\n  phase    boot"), HasSubstr("State at 2.500 s\n  phase    ready"),
            HasSubstr(" s # hp"), HasSubstr("  log      hp"), HasSubstr("held by player ada"),
            HasSubstr("ada: at (10, 10) in hall"), HasSubstr("when the run ended, before 3600.000 s")));
  EXPECT_EQ(scenario_of("levelsim replay " + replay + " --at 2.5s", 1)["states"][0]["at_us"], 2'500'000);

  const Finished refused = shell("levelsim replay " + replay + " --at 12.3");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--at"));
}

}  // namespace
}  // namespace levelsim
