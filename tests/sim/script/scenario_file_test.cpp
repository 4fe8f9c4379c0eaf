#include "tests/sim/script/scripted.h"

namespace levelsim::script {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

TEST_F(Scripted, TheTablesFieldsAreRead) {
  folder.write("sub/lib.lua", "return 7");
  const auto path = folder
                        .write("sub/door.lua", R"(return {
    world = "..\\open.yaml", runs = require "lib", expect = {"hitch", "leak"}, faults = {throw = 0.25},
    run = function() end })")
                        .string();
  const Scenario scenario = read_scenario(path);
  EXPECT_EQ(scenario.name, "door");
  EXPECT_EQ(scenario.path, path);
  EXPECT_EQ(scenario.runs, 7);
  EXPECT_THAT(scenario.expect, ElementsAre(FindingKind::hitch, FindingKind::leak));
  EXPECT_EQ(scenario.faults[Fault::throws], Chance::of(0.25));
  EXPECT_THAT(scenario.sources, ElementsAre(path, EndsWith("lib.lua"), EndsWith("open.yaml")));
}

TEST_F(Scripted, TheCommandLineOverridesWhatTheScenarioSets) {
  folder.write("box.yaml", "format: 1\nmemory: 3GB\n");
  fields = R"(platform = "box.yaml", set = {["players.speed"] = 2.5, ["players.sprint"] = 30,
    ["guards.hold_ground"] = false, ["flow.timeout"] = "5s", ["platform.frame.base"] = "3ms"},)";
  const std::string path = write_story("");
  const auto own = read_scenario(path, {.sets = {"players.sprint=40"}}).setup;
  EXPECT_EQ(own->players.speed, 2.5);
  EXPECT_EQ(own->players.sprint, 40);
  EXPECT_FALSE(own->world.guards.hold_ground);
  EXPECT_EQ(own->world.flow.timeout, 5s);
  EXPECT_EQ(own->platform.memory, 3000_MB);
  EXPECT_EQ(own->platform.frame.base, 3ms);

  const auto other = read_scenario(path, {.platform = "ps5"}).setup;
  EXPECT_NE(other->platform.memory, 3000_MB);
  EXPECT_NE(other->platform.frame.base, 3ms);
  EXPECT_EQ(other->players.speed, 2.5);
}

TEST_F(Scripted, ABadFieldIsRefusedAtItsLine) {
  for (const auto& [field, expected] : std::initializer_list<ScriptCase>{
           {"rusn = 3", "unknown field 'rusn'; did you mean 'runs'?"},
           {"runs = 0", "'runs' must be a whole number from 1 to"},
           {"runs = '3'", "'runs' must be a whole number from 1 to 1000000000, not \"3\""},
           {"expect = 'softlock'", "unknown kind of finding 'softlock'; did you mean 'soft_lock'?"},
           {"expect = {'hitch', nil, 'leak'}", "'expect' must be a plain list"},
           {"faults = {silnet = 1}", "unknown fault 'silnet'; did you mean 'silent'?"},
           {"faults = {late = 2}", "'late' must be a number from 0 to 1, not 2"},
           {"faults = {'late'}", "'faults' must have only names as keys"},
           {"limits = {memory = '5'}", "memory: '5' has no unit"},
           {"limits = {instruction = 5}", "unknown limit 'instruction'; did you mean 'instructions'?"},
           {"set = {['players.sped'] = 1}", "players.sped: "},
           {"set = {flow = {}}", "'flow' must be YAML in a string"},
           {"platform = 'ps44'", "platform: "},
       }) {
    const auto path =
        folder.write("s.lua", std::string("-- runs, set, late\nreturn {\nworld = 'open.yaml',\n") + field +
                                  ",\nrun = function() end }");
    EXPECT_THAT(complaint_of(folder, [&] { read_scenario(path.string()); }),
                testing::StartsWith(std::string("s.lua:4: ") + expected));
  }
}

TEST_F(Scripted, AnIncompleteScenarioIsRefused) {
  for (const auto& [text, expected] : std::initializer_list<ScriptCase>{
           {"", "s.lua:1: a scenario must end with: return {"},
           {"\nreturn {run = print}", "s.lua:2: 'world' is missing"},
           {"\nreturn {world = 'open.yaml'}", "s.lua:2: 'run' is missing; it must be a function"},
           {"return {\nworld = 'nowhere.yaml', run = print}", "s.lua:2: there is no world file nowhere.yaml"},
       }) {
    const auto path = folder.write("s.lua", text);
    EXPECT_THAT(complaint_of(folder, [&] { read_scenario(path.string()); }), testing::StartsWith(expected));
  }
}

TEST_F(Scripted, AWorldAloneIsRoamedForTenMinutes) {
  const Scenario scenario = read_scenario((folder.path() / "open.yaml").string());
  EXPECT_EQ(scenario.name, "open");
  EXPECT_THAT(scenario.sources, ElementsAre(scenario.path));
  const RunResult run_result = judge(scenario);
  EXPECT_GE(run_result.simulated, 10min);
  EXPECT_GE(run_result.steps, 4);
}

TEST_F(Scripted, TheScenarioSetsItsOwnLimits) {
  const std::string story = "local s = ('x'):rep(1000):rep(3000) for _ = 1, 1e5 do end";
  EXPECT_EQ(outcome(story), "");
  fields = "limits = {memory = '2MB'},";
  EXPECT_THAT(outcome(story), testing::StartsWith("s.lua:1: the script passed its memory limit of 2 MB"));
  fields = "limits = {instructions = 1e5},";
  EXPECT_THAT(outcome(story),
              testing::StartsWith("s.lua:1: the script passed its limit of 100000 instructions"));
}

}  // namespace
}  // namespace levelsim::script
