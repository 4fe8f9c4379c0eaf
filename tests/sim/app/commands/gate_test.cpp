// What a studio's CI uses beside `run`: baselines, comparisons, filters and several platforms.

#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* visit_cave = "sim:join('p1', { at = { 10, 10 } }):walk_to({ 150, 10 })";

TEST_F(Program, ABaselineAcceptsOnlyItsOwnFindingsAndSaysWhichAreGone) {
  write_scenario("s.lua", "sim:check(false, 'old') sim:sometimes(false, 'never')");
  ASSERT_EQ(shell("levelsim run s.lua --json base.json").status, 1);
  const auto accepted = scenario_of("levelsim run $PWD/s.lua --baseline base.json", 0);
  EXPECT_EQ(accepted["findings"][0]["known"], true);
  EXPECT_EQ(accepted["findings"][1]["known"], true);
  EXPECT_EQ(shell("levelsim merge base.json --baseline base.json").status, 0);
  EXPECT_THAT(scenario_of("levelsim run s.lua --platform ps4 --baseline base.json", 1)["notes"].dump(),
              HasSubstr("every finding counts as new"));

  write_scenario("s.lua", "sim:check(false, 'new') sim:sometimes(false, 'never')");
  const auto changed = scenario_of("levelsim run s.lua --baseline base.json", 1);
  EXPECT_EQ(changed["baseline"]["gone"].dump(),
            R"([{"kind":"assertion","severity":"error","subject":"old"}])");
  EXPECT_THAT(shell("levelsim run s.lua --baseline base.json").out,
              HasSubstr("the known assertion (old) is gone"));
  EXPECT_THAT(shell("levelsim run s.lua --baseline base.json --json base.json").err,
              HasSubstr("one of the inputs"));
}

TEST_F(Program, CompareFailsOnWhatIsWorsePastItsTolerance) {
  write_scenario("s.lua", visit_cave);
  ASSERT_EQ(shell("levelsim run s.lua --json old.json").status, 0);
  struct Case {
    std::string set, options;
    int status;
    std::string message;
  };
  const std::vector<Case> cases{
      {"players.speed=10", "--tolerance 0%", 0, "PASS  s\n1 passed"},
      {"platform.frame.base=9ms", "--tolerance 0", 0, "better worst frame: 15 ms to 14 ms"},
      {"platform.frame.base=10.75ms", "", 0, "within tolerance worst frame"},
      {"platform.frame.base=11ms", "", 1, "worse worst frame: 15 ms to 16 ms (+6.7%)"},
      {"platform.frame.base=11ms", "--tolerance frame=1ms", 0, "within tolerance"},
      {"platform.frame.base=11ms", "--tolerance 0.1,frame=999us", 1, "worse"},
      {"scenes.hall.memory=11MB", "--tolerance frame=50%", 1, "worse peak memory: 101 MB to 111 MB"},
      {"scenes.hall.memory=11MB", "--tolerance memory=10MB", 0, "within tolerance peak memory"},
      {"players.speed=90", "--tolerance 900%", 1, "new error late_scene (cave)"},
      {"players.speed=10", "--tolerance 5", 2, "did you mean 5%?"},
      {"players.speed=10", "--tolerance 1ms", 2, "not a share"},
      {"players.speed=10", "--tolerance frames=1%", 2, "did you mean 'frame'?"},
  };
  for (const Case& one : cases) {
    const Finished compared = shell("levelsim run s.lua --json new.json --set " + one.set +
                                    " >/dev/null; levelsim compare old.json new.json " + one.options);
    EXPECT_EQ(compared.status, one.status) << one.set << " " << one.options;
    EXPECT_THAT(compared.out + compared.err, HasSubstr(one.message));
  }
  EXPECT_EQ(scenario_of("levelsim compare old.json old.json", 0)["figures"][0]["old"], 15000);
}

TEST_F(Program, AKnownFindingThatGetsWorseFailsInShardsToo) {
  write_scenario("s.lua", std::string(visit_cave) + " sim:wait('60s')", "runs = 2,");
  const std::string run = "levelsim run s.lua --set platform.disk.bandwidth=",
                    known = " --baseline base.json";
  ASSERT_EQ(shell(run + "20MB/s --json base.json").status, 1);
  EXPECT_EQ(shell(run + "20MB/s" + known).status, 0);
  const Finished worse = shell(run + "10MB/s" + known);
  EXPECT_EQ(worse.status, 1);
  EXPECT_THAT(worse.out, HasSubstr("cave is worse than in the baseline; lateness"));
  EXPECT_EQ(shell(run + "10MB/s --tolerance lateness=6s" + known).status, 0);
  shell(run + "10MB/s --shard 1/2 --json 1.json;" + run + "10MB/s --shard 2/2 --json 2.json");
  EXPECT_THAT(shell("levelsim merge 1.json 2.json" + known).out, HasSubstr("cave is worse"));
  EXPECT_EQ(shell("levelsim merge 1.json 2.json --tolerance lateness=6s" + known).status, 0);
}

TEST_F(Program, ARestoreDuringARestartIsChargedAsARestore) {
  write_scenario("s.lua", R"(sim:participant("door", {["restart.pre"] = "2s"}) sim:join("p")
    sim:save("slot") sim:wait("1s") sim:restart() sim:restore("slot") sim:wait("3s"))");
  EXPECT_THAT(shell("levelsim run s.lua --set platform.costs.reset=1us --events - | grep -o "
                    "'\"work\":\"res[a-z]*' | cut -c9-")
                  .out,
              "restore\nreset\n");
}

TEST_F(Program, AMistakeStopsOnlyItsOwnScenario) {
  write_scenario("suite/a.lua", "not lua");
  write_scenario("suite/b.lua", "if sim:int(0, 1) == 1 then error('oops') end", "runs = 40,");
  write_scenario("suite/c.lua", "");
  shell("for i in 1 2; do levelsim run suite --shard $i/2 --json $i.json; done");
  for (const std::string command : {"run suite", "merge 1.json 2.json"}) {
    const Finished finished = shell("levelsim " + command + " --junit r.xml");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out, HasSubstr("1 passed, 0 failed, 2 could not run"));
    EXPECT_THAT(finished.err, AllOf(HasSubstr("a.lua:1"), HasSubstr("oops")));
    EXPECT_THAT(scratch.read("r.xml"), HasSubstr(R"(tests="3" failures="0" errors="2")"));
  }
}

TEST_F(Program, AFolderNamesTheWorldsThatNoScenarioUses) {
  write_scenario("s.lua", "");
  scratch.write("spare.yaml", "format: 1\nextends: world.yaml\n");
  scratch.write("box.yaml", "format: 1\nframe: {base: 5ms}\n");
  EXPECT_THAT(shell("levelsim run .").out, HasSubstr("no scenario uses this world: ./spare.yaml\n"));
}

TEST_F(Program, RoamOptionsAreRepeatedAndNeverIgnoredInSilence) {
  write_scenario("s.lua", "sim:roam{ duration = '5s' } sim:check(false, 'x')");
  const std::string options = " --players 1 --actions walk,stop --watchdog 90s";
  const auto finding = scenario_of("levelsim run s.lua --out out" + options, 1)["findings"];
  ASSERT_EQ(finding.size(), 1);
  EXPECT_EQ(finding[0]["found"]["repeat"], "levelsim run s.lua --seed 1 --runs 1" + options);
  EXPECT_THAT(scratch.read(finding[0]["replay"].get<std::string>()),
              HasSubstr("watchdog: 90s\nplayers: 1\nactions: [walk, stop]\n"));
  EXPECT_EQ(shell("levelsim run world.yaml --actions kick").status, 2) << "there is no remote player";
  EXPECT_THAT(shell("levelsim run world.yaml --actions carry").err, HasSubstr("the world has no objects"));
  write_scenario("s.lua", "");
  EXPECT_THAT(shell("levelsim run s.lua --players 2").out,
              AllOf(HasSubstr("WARN"), HasSubstr("--players had no effect")));
}

TEST_F(Program, AWorldWithAGuardOffIsNotBaked) {
  for (const std::string set : {"guards.save_checksum=off", "flow.overlap=drop", "flow.overlap=allow"})
    EXPECT_EQ(shell("levelsim bake world.yaml -o w.baked --set " + set).status, 2) << set;
  EXPECT_THAT(files(), ElementsAre("world.yaml"));
}

TEST_F(Program, CommandsThatShareAFolderAtOnceKeepTheirOwnReplays) {
  write_scenario("caf\xe9/s.lua", "sim:check(false, 'x')");
  const std::string all =
      "for n in 1 2 3 4; do levelsim run caf*/s.lua --out out --set players.speed=$n & done; wait";
  shell(all);
  shell(all);
  EXPECT_EQ(shell("cat out/* | grep speed= | sort | tr -dc 0-9").out, "1234");
  EXPECT_EQ(shell("levelsim replay out/s-assertion-x.yaml").status, 1);
}

TEST_F(Program, CompareRefusesResultsThatProveNothing) {
  write_scenario("a.lua", "");
  write_scenario("b.lua", "");
  shell(
      "levelsim run a.lua --json a.json; levelsim run b.lua --json b.json; levelsim run a.lua --shard 1/2 "
      "--json 1.json");
  EXPECT_THAT(shell("levelsim compare a.json b.json").err, HasSubstr("none of these scenarios is in a.json"));
  EXPECT_THAT(shell("levelsim compare a.json 1.json").err, HasSubstr("only shard 1/2"));
}

TEST_F(Program, FiltersPickScenariosAndKeepTheirNames) {
  for (const char* name : {"suite/a/walk.lua", "suite/b/walk.lua", "suite/b/door.lua"})
    write_scenario(name, "error('ran')");
  EXPECT_EQ(shell("levelsim fuzz suite --list").out, "a/walk\ndoor\nb/walk\n");
  EXPECT_EQ(shell("levelsim run suite --list --filter b/").out, "door\nb/walk\n");
  EXPECT_EQ(shell("levelsim run suite --list --filter 'a/*' --filter oo").out, "a/walk\ndoor\n");
  EXPECT_THAT(shell("levelsim run suite --filter walk --filter dor").err, HasSubstr("did you mean 'door'?"));
  EXPECT_EQ(shell("levelsim run suite --list --filter suite").status, 2);
  write_scenario("suite/b/door.lua", "");
  EXPECT_EQ(scenario_of("levelsim run suite --filter door", 0)["name"], "door");
}

TEST_F(Program, EachOfSeveralPlatformsGivesWhatItWouldAlone) {
  write_scenario("s.lua", visit_cave);
  scratch.write("a/box.yaml", "format: 1\nframe: {base: 5ms}\n");
  scratch.write("b/box.yaml", "format: 1\nframe: {base: 50ms}\n");
  const Finished run =
      shell("levelsim run s.lua --platform nvme,a/box.yaml --platform b/box.yaml --json r.json");
  EXPECT_EQ(run.status, 1);
  const auto scenarios = nlohmann::json::parse(scratch.read("r.json"))["scenarios"];
  ASSERT_EQ(scenarios.size(), 3);
  EXPECT_EQ(scenarios[0]["digest"], scenario_of("levelsim run s.lua --platform nvme", 0)["digest"]);
  EXPECT_EQ(scenarios[1]["passed"], true);
  EXPECT_EQ(scenarios[2]["platform"], "b/box.yaml");
  EXPECT_EQ(scenario_of(scenarios[2]["findings"][0]["repeat"], 1)["digest"], scenarios[2]["digest"]);
}

TEST_F(Program, ReplaysOfOtherPlatformsAndNamesakesAreNotOverwritten) {
  write_scenario("a/s.lua", "sim:check(false, 'x')");
  write_scenario("b/s.lua", "sim:check(false, 'x')");
  for (int round = 0; round < 2; ++round) {
    for (const std::string arguments : {"a", "b", "a --platform ps4", "a --platform ps4,ps5"})
      EXPECT_EQ(shell("levelsim run --out out " + arguments).status, 1);
  }
  EXPECT_THAT(files(), ElementsAre("a/s.lua", "b/s.lua", "out/s-assertion-x-2.yaml",
                                   "out/s-assertion-x-3.yaml", "out/s-assertion-x-ps4.yaml",
                                   "out/s-assertion-x-ps5.yaml", "out/s-assertion-x.yaml", "world.yaml"));
  EXPECT_THAT(scratch.read("out/s-assertion-x.yaml"),
              AllOf(HasSubstr("../a/s.lua"), Not(HasSubstr("platform:"))));
}

}  // namespace
}  // namespace levelsim
