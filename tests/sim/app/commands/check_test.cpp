#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

class CheckCommand : public Program {
 protected:
  CheckCommand() {
    scratch.write("stuck.jsonl", R"({"t_us": 0, "event": "wait_opened", "who": "door", "phase": "restart.pre"}
{"t_us": 40000000, "event": "x_quit"}
)");
  }
};

TEST_F(CheckCommand, ReadsStandardInputAndSaysWhereAndWhatWasNotChecked) {
  const std::string command = "levelsim check - --world world.yaml < stuck.jsonl";
  const nlohmann::json open = scenario_of(command, 0);
  EXPECT_THAT(open["not_applied"].dump(), HasSubstr("\"hitch\""));
  const nlohmann::json locked = scenario_of(command + " --settle-limit 30s", 1)["findings"][0];
  EXPECT_EQ(locked["subject"], "door");
  EXPECT_EQ(locked["line"], 1);
}

TEST_F(CheckCommand, TheResultsOfALogInUnixTimeWithTheGreatestValuesCanBeCompared) {
  scratch.write("unix.jsonl", R"({"t_us": 0, "event": "phase", "phase": "boot"}
{"t_us": 1700000000000000, "event": "phase", "phase": "ready"}
{"t_us": 1700000000001000, "event": "memory", "bytes": 1e18}
{"t_us": 1700000000001000, "event": "frames", "cost_us": 3e13}
)");
  EXPECT_EQ(shell("levelsim check unix.jsonl --world world.yaml --json r.json").status, 1);
  const Finished compared = shell("levelsim compare r.json r.json");
  EXPECT_EQ(compared.status, 0) << compared.err;
}

TEST_F(CheckCommand, RefusesSumsThatNoResultsFileCouldHold) {
  scratch.write("tests.jsonl",
                R"({"t_us": 0, "event": "frames", "cost_us": 1, "count": 1e6, "volume_tests": 1e12}
)");
  const Finished finished = shell("levelsim check tests.jsonl --world world.yaml");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("tests.jsonl:1: the volume tests add up"));
}

TEST_F(CheckCommand, RefusesBadInputAndWritesNothing) {
  const std::pair<const char*, const char*> cases[] = {
      {"world.yaml", "world.yaml:1: each line must be one JSON object"},
      {"missing.jsonl", "missing.jsonl: there is no such file"},
      {"- -", "only one log"},
      {"stuck.jsonl host=stuck.jsonl", "also has events of the host"},
      {"stuck.jsonl --junit stuck.jsonl", "stuck.jsonl"},
      {"stuck.jsonl --to-scenario path.lua", "no player's position"}};
  for (const auto& [arguments, cause] : cases) {
    const Finished finished =
        shell(std::string("levelsim check --world world.yaml --json out.json ") + arguments);
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
  EXPECT_EQ(files(), (std::vector<std::string>{"stuck.jsonl", "world.yaml"}));
}

TEST_F(CheckCommand, ALogThatTestsNothingIsNoPassButItsPathIsWritten) {
  scratch.write("walk.jsonl", R"({"t_us": 0, "event": "moved", "who": "p1", "to": [50, 10]})");
  const Finished finished =
      shell("levelsim check walk.jsonl --world world.yaml --json r.json --to-scenario path.lua");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("walk.jsonl: no check applied"));
  EXPECT_EQ(files(), (std::vector<std::string>{"path.lua", "stuck.jsonl", "walk.jsonl", "world.yaml"}));
}

TEST_F(CheckCommand, APathThatWasInTimeIsLateOnASlowerDisk) {
  write_scenario("walk.lua", R"(sim:join("p1", { speed = 20 }):walk_to({ 150, 10 }))");
  ASSERT_EQ(shell("levelsim run walk.lua --events game.jsonl && mkdir paths").status, 0);
  ASSERT_EQ(shell("levelsim check game.jsonl --world world.yaml --to-scenario paths/game.lua").status, 0);
  EXPECT_EQ(shell("levelsim run paths/game.lua").status, 0);
  // At the world's own speed there would be time for this disk too.
  const nlohmann::json slow =
      scenario_of("levelsim run paths/game.lua --set platform.disk.bandwidth=40MB/s", 1);
  EXPECT_EQ(slow["findings"][0]["kind"], "late_scene");
}

}  // namespace
}  // namespace levelsim
