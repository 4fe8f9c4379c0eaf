#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Worst : public Program {
 protected:
  Worst() {
    write_scenario("stroll.lua", R"(
      local player = sim:join("p1", { at = { 10, 10 }, speed = sim:int(1, 30) })
      player:walk_to({ sim:int(20, 190), 10 }))");
  }
};

TEST_F(Worst, EachReplayRepeatsItsFigure) {
  const auto found = scenario_of("levelsim worst stroll.lua --runs 160", 0);
  const auto& worst = found["worst"];
  EXPECT_EQ(worst["found_us"], 15'000);
  EXPECT_EQ(worst["bound_us"], 15'000);
  EXPECT_EQ(worst["bound_parts_us"], (nlohmann::json{{"base", 10'000}, {"objects", 5'000}}));
  const auto replay = [&](const char* key) {
    return scenario_of("levelsim replay " + worst[key].get<std::string>(), 0);
  };
  EXPECT_EQ(replay("replay")["frames"]["worst"], worst["frame"]);
  EXPECT_EQ(replay("memory_replay")["peak_memory_bytes"], 101'000'000);
  const auto lead = replay("lead_replay");
  EXPECT_EQ(lead["least_lead"], found["least_lead"]);
  EXPECT_THAT(lead["notes"].dump(), AllOf(HasSubstr("saved for the closest call"), Not(HasSubstr("gone"))));
}

TEST_F(Worst, TellsTheGapAndFailsOnAHitch) {
  const Finished worst = shell("levelsim worst stroll.lua --runs 16 --set streaming.activation=all_at_once");
  EXPECT_EQ(worst.status, 1);
  EXPECT_THAT(worst.out,
              AllOf(HasSubstr("50 ms  activating 5,000 objects of cave"), HasSubstr("1 ms (1.7%) above"),
                    HasSubstr("assumes: The scenario holds no scenes"), HasSubstr("hitch (cave)")));
}

TEST_F(Worst, TheBoundFollowsWhatTheScenarioDoes) {
  const auto spiked =
      scenario_of("levelsim worst stroll.lua --runs 8 --faults frame_spike=0.000000001", 0)["worst"];
  EXPECT_TRUE(spiked["bound_us"].is_null());
  EXPECT_THAT(spiked["reason"].get<std::string>(), HasSubstr("frame spikes"));

  write_scenario("holder.lua", R"(sim:join("p1") sim:need("cave") sim:wait("3s"))");
  const auto held = scenario_of("levelsim worst holder.lua --runs 8", 0)["worst"];
  EXPECT_GT(held["bound_parts_us"]["stall"], 1'000'000);
}

TEST_F(Worst, TimesARestartAndARestoreForTheCostliestFrame) {
  write_scenario("roam.lua", R"(sim:roam({ players = 1, duration = "20s" }))");
  const auto worst = nlohmann::json::parse(
      shell("levelsim worst roam.lua --runs 128 --set platform.costs.reset=200ns --json -")
          .out)["scenarios"][0]["worst"];
  EXPECT_EQ(worst["bound_us"], 17'040);
  EXPECT_GE(worst["found_us"], 17'000);
}

}  // namespace
}  // namespace levelsim
