#include <gtest/gtest.h>

#include "sim/search/shrink/shrink.h"
#include "sim/search/tape/tape_player.h"
#include "tests/sim/search/roaming_runner.h"

namespace levelsim {
namespace {

// The steps of the first few plain runs that fail the check `bug`, once shrunk.
std::vector<std::int64_t> shortest_stories(const std::string& body) {
  const Scratch folder;
  const ScenarioRunner runner = runner_in_two_levels(folder, body);
  std::vector<std::int64_t> steps;
  for (std::uint64_t seed = 0; seed < 2000 && steps.size() < 3; ++seed) {
    RandomChoices choices(seed);
    const std::optional<Example> found = example_of({.subject = "bug"}, runner.run(choices), {.seed = seed});
    if (!found) continue;
    const RunRecord run = shrink(runner, *found).run;
    TapePlayer player(run.tapes);
    EXPECT_EQ(runner.run(player).run_result.digest, run.digest);
    EXPECT_EQ(player.unused() + player.improvised(), 0);
    steps.push_back(run.steps);
  }
  return steps;
}

TEST(FixedTimes, StepsThatOnlyPassTheTimeGo) {
  // A join, and a death in one particular second.
  EXPECT_EQ(shortest_stories(R"(
    sim:spawn(function()
      sim:wait('40s')
      local alive = sim:players()
      for i, player in ipairs(alive) do alive[i] = player:presence() == 'present' and player end
      sim:wait('1s')
      for _, player in ipairs(alive) do sim:check(not player or player:presence() ~= 'dead', 'bug') end
    end)
    sim:roam({ players = 3, duration = '1min' }))"),
            (std::vector<std::int64_t>{2, 2, 2}));
}

TEST(FixedTimes, APlayerWhoOnlyHasToBeThereOnlyJoins) {
  // Two joins and a restart.
  EXPECT_EQ(shortest_stories(R"(
    sim:on('phase', function(phase) sim:check(phase ~= 'restart.main' or #sim:players() < 2, 'bug') end)
    sim:roam({ players = 4, duration = '1min' }))"),
            (std::vector<std::int64_t>{3, 3, 3}));
}

}  // namespace
}  // namespace levelsim
