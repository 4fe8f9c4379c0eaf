#include <gtest/gtest.h>

#include "levelsim/sim.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

TEST(Library, RunPlaysTheReplaysBesideTheScenario) {
  const Scratch folder;
  folder.write("w.yaml", "format: 1\nstart: hall\nscenes: {hall: {bounds: {min: [0, 0], max: [9, 9]}}}\n");
  const auto write_scenario = [&](const std::string& condition) {
    return folder.write("s.lua", "return {world = 'w.yaml', run = function(sim)\n  sim:check(" + condition +
                                     ", 'roll')\nend}\n");
  };
  sim::Trial trial;
  trial.path = write_scenario("sim:int(0, 1000000000) < 0").string();
  trial.runs = 1;
  trial.out = (folder.path() / "out").string();
  const sim::Report found = sim::fuzz(trial);
  ASSERT_NE(found.find("assertion"), nullptr) << found;

  // The saved run has been shrunk to a roll of zero, which a seed gives once in a billion runs.
  write_scenario("sim:int(0, 1000000000) > 0");
  trial.runs = 3;
  trial.out.clear();
  EXPECT_TRUE(sim::run(trial).passed);

  std::filesystem::copy(found.find("assertion")->replay, folder.path() / "regression.yaml");
  const sim::Report regressed = sim::run(trial);
  EXPECT_FALSE(regressed.passed);
  ASSERT_NE(regressed.find("assertion"), nullptr) << regressed;
  EXPECT_EQ(regressed.find("assertion")->count, 1);
}

}  // namespace
}  // namespace levelsim
