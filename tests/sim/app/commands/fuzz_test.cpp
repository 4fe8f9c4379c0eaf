#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class FuzzedLift : public Program {
 protected:
  FuzzedLift() {
    write_scenario("suite/lift.lua", forgetful_lift);
    finding = scenario_of("levelsim fuzz suite/lift.lua --runs 20 --set players.speed=20", 1)["findings"][0];
  }

  void edit_scenario(const std::string& old, const std::string& with) {
    std::string text = scratch.read("suite/lift.lua");
    scratch.write("suite/lift.lua", text.replace(text.find(old), old.size(), with));
  }

  const std::string file = "out/lift-soft_lock-lift.yaml";
  nlohmann::json finding;
};

TEST_F(FuzzedLift, IsShrunkAndReplaysExactlyFromAnywhere) {
  EXPECT_EQ(finding["steps"], 3);  // a join and two restarts
  EXPECT_EQ(finding["replay"], file);
  const auto replayed = scenario_of("cd suite && levelsim replay ../" + file, 1);
  EXPECT_EQ(replayed["findings"][0]["message"], finding["message"]);
  EXPECT_EQ(replayed["findings"][0]["at_us"], finding["at_us"]);
  EXPECT_TRUE(replayed["notes"].empty()) << replayed["notes"];
  EXPECT_THAT(shell(finding["repeat"]).out, AllOf(HasSubstr("> restart"), HasSubstr("! soft_lock (lift)")));
}

TEST_F(FuzzedLift, GivesTheSameFileWhateverTheJobs) {
  shell("levelsim fuzz suite/lift.lua --runs 20 --set players.speed=20 --jobs 3 --out again");
  EXPECT_EQ(scratch.read("again/lift-soft_lock-lift.yaml"), scratch.read(file));
  EXPECT_THAT(scratch.read(file), HasSubstr("set:\n  - players.speed=20\n"));
}

TEST_F(FuzzedLift, ReplaySaysWhenTheBugIsFixed) {
  edit_scenario("restarts < 2", "true");
  const Finished replay = shell("levelsim replay " + file);
  EXPECT_EQ(replay.status, 0);
  EXPECT_THAT(replay.out, AllOf(HasSubstr("suite/lift.lua has changed"),
                                Not(HasSubstr("world.yaml has changed")), HasSubstr("the finding is gone")));
}

TEST_F(FuzzedLift, ReplaySaysWhenTheChoicesNoLongerFit) {
  edit_scenario("sim:chance(0.9)", "false");
  EXPECT_THAT(shell("levelsim replay " + file).out,
              HasSubstr("as it did when it was saved: 4 recorded choices went unused"));
}

TEST_F(FuzzedLift, SavedBesideItsScenarioItRunsFirst) {
  edit_scenario("chance(0.2)", "chance(0.000001)");
  write_scenario("suite/other.lua", "");
  EXPECT_EQ(shell("levelsim run suite").status, 0);
  shell("mv " + file + " suite/regression.yaml");
  const auto scenario = scenario_of("levelsim run suite --events e.jsonl", 1);
  EXPECT_EQ(scenario["saved_replays"].size(), 1);
  EXPECT_EQ(scenario["findings"][0]["repeat"], "levelsim replay suite/regression.yaml");
  EXPECT_THAT(scratch.read("e.jsonl"), HasSubstr("handler_ended"));
  EXPECT_EQ(shell("levelsim run suite/other.lua").status, 0);
}

TEST_F(Program, AHitchKeepsItsWorstCaseBesideTheShrunkOne) {
  write_scenario("s.lua", "sim:join('p1', { at = { 50, 10 } }):walk_to({ sim:int(55, 90), 10 })");
  const auto hitch =
      scenario_of("levelsim fuzz s.lua --runs 5 --set streaming.activation=all_at_once", 1)["findings"][0];
  EXPECT_EQ(hitch["replay"], "out/s-hitch-cave.yaml");
  EXPECT_EQ(hitch["found"]["replay"], "out/s-hitch-cave-worst.yaml");
  EXPECT_EQ(scenario_of(hitch["repeat"], 1)["frames"]["worst_us"], 60000);
}

TEST_F(Program, ASignalStopsACampaignThatStillWritesWhatItFound) {
  write_scenario("a.lua", "sim:check(false, 'broken')", "runs = 1,");
  write_scenario("b.lua", "sim:sometimes(false, 'never')", "runs = 1000000000, expect = 'leak',");
  // The summary of a.lua tells that b.lua has begun.
  const Finished run = shell(
      "levelsim run a.lua b.lua --out out --json r.json >log & until [ -s log ]; do sleep 0.02; done; kill "
      "-TERM $!; wait $!");
  EXPECT_EQ(run.status, 1);
  const auto report = nlohmann::json::parse(scratch.read("r.json"));
  EXPECT_EQ(report["interrupted"], true);
  EXPECT_EQ(report["scenarios"][1]["passed"], false);
  EXPECT_TRUE(report["scenarios"][1]["findings"].empty() && report["scenarios"][1]["missing"].empty());
  EXPECT_EQ(shell("levelsim replay out/a-assertion-broken.yaml").status, 1);
}

TEST_F(Program, AnInterruptedCampaignDoesNotPass) {
  write_scenario("a.lua", "");
  write_scenario("b.lua", "", "runs = 1000000000,");
  EXPECT_EQ(
      shell("levelsim run a.lua b.lua >log & until [ -s log ]; do sleep 0.02; done; kill -INT $!; wait $!")
          .status,
      130);
  EXPECT_THAT(scratch.read("log"), AllOf(HasSubstr("STOP  b"), HasSubstr("interrupted")));
}

TEST_F(Program, ATerminalGetsProgressAndColourUnlessNoColorIsSet) {
  write_scenario("s.lua", "");
  // `script` runs a command on a terminal of its own.
  const auto on_terminal = [&](const std::string& no_color, const std::string& command) {
    return shell("TERM=xterm NO_COLOR=" + no_color + " script -qec '" + command + "' /dev/null </dev/null")
        .out;
  };
  EXPECT_THAT(on_terminal("", "levelsim fuzz s.lua --jobs 1 --time 700ms"),
              AllOf(HasSubstr("\r\x1b[Ks: "), HasSubstr("\r\x1b[K\x1b[32mPASS")));
  EXPECT_THAT(on_terminal("1", "levelsim run s.lua"), AllOf(HasSubstr("PASS"), Not(HasSubstr("[32m"))));
}

TEST_F(Program, FuzzEndsOnTime) {
  write_scenario("s.lua", "");
  EXPECT_GT(scenario_of("levelsim fuzz s.lua --time 50ms", 0)["runs"], 0);
}

}  // namespace
}  // namespace levelsim
