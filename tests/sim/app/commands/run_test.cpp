#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* walk_to_cave = "sim:join('p1', { at = { 10, 10 } }):walk_to({ sim:int(120, 190), 10 })";

TEST_F(Program, RunsAFolderAndCountsWhatPassed) {
  write_scenario("suite/a/walk.lua", walk_to_cave);
  write_scenario("suite/b/walk.lua", "sim:check(false, 'never')");
  write_scenario("suite/lock.lua", forgetful_lift, "runs = 20, expect = 'soft_lock',");
  write_scenario("suite/sound.lua", "", "expect = 'leak',");
  const Finished run = shell("levelsim run suite --junit junit.xml");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("PASS  a/walk"), HasSubstr("FAIL  b/walk"), HasSubstr("PASS  lock"),
                             HasSubstr("expected leak, which did not turn up"), Not(HasSubstr("\x1b")),
                             EndsWith("\n2 passed, 2 failed\n")));
  EXPECT_THAT(scratch.read("junit.xml"), HasSubstr(R"(tests="4" failures="2")"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "out"));
}

TEST_F(Program, ResultsDependOnTheSeedAndNothingElse) {
  write_scenario("walk.lua", walk_to_cave, "runs = 5,");
  const std::string line = "levelsim run walk.lua --faults disk_stall=0.1 --set flow.timeout=5s --json - ";
  const std::string report = shell(line + "--jobs 1").out;
  ASSERT_THAT(report, HasSubstr(R"("runs": 5)"));
  for (const char* option : {"--jobs 1", "--jobs 3", "--no-skip", "--shard 1/1"})
    EXPECT_EQ(shell(line + option).out, report) << option;
  EXPECT_NE(scenario_of("levelsim run walk.lua", 0)["digest"],
            scenario_of("levelsim run walk.lua --seed 6", 0)["digest"]);
}

TEST_F(Program, ShardsAddUpToTheWholeAndLeaveUnreachedToIt) {
  write_scenario("s.lua", "sim:wait(sim:int(1, 99) .. 's') sim:sometimes(false, 'never')", "runs = 7,");
  const auto digest = [&](const std::string& option, int status) {
    return std::stoull(scenario_of("levelsim run s.lua " + option, status)["digest"].get<std::string>(),
                       nullptr, 16);
  };
  EXPECT_EQ(digest("--shard 1/2", 0) + digest("--shard 2/2", 0) + digest("--shard 9/9", 0), digest("", 1));
}

TEST_F(Program, ThePrintedCommandRepeatsTheFinding) {
  write_scenario("it's odd.lua",
                 "sim:participant('door', { ['restart.pre'] = '1s' }) sim:restart() sim:wait_ready()",
                 "runs = 30,");
  const auto found =
      scenario_of("levelsim run --set 'players={speed: 3}' it*.lua --faults silent=0.2", 1)["findings"][0];
  const auto again = scenario_of(found["repeat"], 1);
  EXPECT_EQ(again["runs"], 1);
  EXPECT_EQ(again["findings"][0]["message"], found["message"]);
  EXPECT_THAT(found["repeat"].get<std::string>(),
              HasSubstr("--set 'players={speed: 3}' --faults silent=0.2"));
}

TEST_F(Program, EventsAreOfTheFirstFailingRunElseOfTheFirst) {
  write_scenario("a.lua", "sim:join('passing')");
  write_scenario("b.lua", "sim:check(sim:int(1, 10) < 10, 'rare')", "runs = 60,");
  const Finished failing = shell("levelsim run a.lua b.lua --events -");
  EXPECT_THAT(failing.out,
              AllOf(HasSubstr("check_failed"), Not(HasSubstr("passing")), Not(HasSubstr("FAIL"))));
  EXPECT_THAT(failing.err, EndsWith("1 passed, 1 failed\n"));
  EXPECT_EQ(shell("levelsim run a.lua --events e.jsonl --json /dev/null").status, 0);
  EXPECT_THAT(scratch.read("e.jsonl"), AllOf(HasSubstr("passing"), HasSubstr("ended"), EndsWith("}\n")));
}

TEST_F(Program, AScriptErrorNamesTheSameSeedWhateverTheJobs) {
  write_scenario("a.lua", "sim:check(false, 'saved for later')");
  write_scenario("bad.lua", "if sim:int(1, 10) == 10 then error('oops') end", "runs = 200,");
  const std::string line =
      "levelsim run a.lua bad.lua --json r.json --junit r.xml --events r.jsonl --out out --jobs ";
  const Finished one = shell(line + "1");
  EXPECT_EQ(one.status, 2);
  EXPECT_THAT(one.err, AllOf(HasSubstr("bad.lua:1"), HasSubstr("oops"),
                             HasSubstr("repeat: levelsim run bad.lua --seed ")));
  EXPECT_EQ(shell(line + "4").err, one.err);
  EXPECT_EQ(nlohmann::json::parse(scratch.read("r.json"))["scenarios"][1]["status"], "error");
}

TEST_F(Program, ARunThatOutlastsTheWatchdogIsOurFailure) {
  write_scenario("long.lua", "sim:wait('20000h')");
  const Finished run = shell("levelsim run long.lua --seed 5 --no-skip --watchdog 100ms");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, AllOf(HasSubstr("hung"), HasSubstr("seed 5")));
}

TEST_F(Program, ARunThatHangsCostsOnlyItself) {
  write_scenario("long.lua", "if sim:int(1, 3) == 3 then sim:wait('20000h') end", "runs = 6,");
  const auto result = scenario_of("levelsim run long.lua --no-skip --watchdog 500ms", 3);
  EXPECT_EQ(result["passed"], false);
  EXPECT_GT(result["runs"], 0);
  EXPECT_EQ(result["runs"].get<std::size_t>() + result["notes"].size(), 6);
}

TEST_F(Program, EachRunGetsAFreshFolderForItsSaves) {
  write_scenario("s.lua", "sim:join('p1')", "runs = 2,");
  EXPECT_EQ(shell("levelsim run s.lua --save-dir saves --events /dev/null && levelsim run s.lua --save-dir "
                  "saves --runs 1")
                .status,
            0);
  EXPECT_EQ(shell("LC_ALL=C ls -A saves").out, "s-seed-1\ns-seed-1.2\ns-seed-2\n");
}

TEST_F(Program, BadUsageIsRefusedBeforeAnyWork) {
  write_scenario("s.lua", "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "needs a command"},
      {"fuz s.lua", "did you mean 'fuzz'?"},
      {"run", "PATH is missing"},
      {"run s.lua --job 2", "did you mean '--jobs'?"},
      {"run s.lua --runs", "--runs"},
      {"run s.lua --json --strict", "--json: needs a value"},
      {"run s.lua --runs 1k", "did you mean 1000?"},
      {"run s.lua --faults slient=0.1", "did you mean 'silent'?"},
      {"run s.lua missing.lua", "missing.lua"},
      {"run s.lua --json nowhere/r.json", "there is no folder"},
      {"run s.lua --json world.yaml", "one of the inputs"},
      {"run s.lua --json - --events -", "another output"},
      {"fuzz s.lua --out world.yaml", "not a folder"},
      {"replay s.lua", "not a replay file"},
      {"replay a.yaml b.yaml", "unexpected argument 'b.yaml'"},
      {"import missing.ldtk", "-o is missing"},
      {"import missing.ldtk -o new.yaml", "missing.ldtk"},
  };
  for (const auto& [arguments, message] : cases) {
    const Finished run = shell("levelsim " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_EQ(run.out, "") << arguments;
    EXPECT_THAT(run.err, HasSubstr(message)) << arguments;
  }
  EXPECT_THAT(files(), ElementsAre("s.lua", "world.yaml"));
}

TEST_F(Program, AnImportedWorldRuns) {
  scratch.write("map.ldtk",
                R"({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": [], "entities": []},
    "levels": [{"identifier": "Only", "iid": "a", "uid": 0, "worldX": 0, "worldY": 0, "pxWid": 256, "pxHei": 256,
                "layerInstances": [], "__neighbours": []}]})");
  const Finished imported = shell("levelsim import map.ldtk -o map.yaml --json -");
  ASSERT_EQ(imported.status, 0) << imported.err;
  EXPECT_EQ(nlohmann::json::parse(imported.out)["scenes"][0]["name"], "Only");
  EXPECT_GT(scenario_of("levelsim run map.yaml --runs 1", 0)["simulated_s"], 0);
}

}  // namespace
}  // namespace levelsim
