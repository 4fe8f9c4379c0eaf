// The same manager under GoogleTest. Link this with driver.cpp and levelsim::sim, and run it in
// scenarios/drivers.

#include <gtest/gtest.h>
#include <levelsim/c/driver.h>
#include <levelsim/sim.h>

TEST(LevelStreamer, SurvivesRoamingPlayers) {
  const levelsim::sim::Report report =
      levelsim::sim::run({.path = "short_roam.lua", .c_driver = levelsim_get_driver(), .runs = 4});
  EXPECT_TRUE(report.passed) << report;
  EXPECT_EQ(report.runs, 4);
}
