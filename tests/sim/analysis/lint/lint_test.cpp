#include <fmt/core.h>

#include "sim/analysis/scenario_traits.h"
#include "tests/sim/analysis/two_scenes.h"

namespace levelsim {
namespace {

using Lint = TwoScenes;

std::string gates(const std::string& first, const std::string& second) {
  return fmt::format("switchers: {{door: {{scene: cave, gate1: {{box: {}}}, gate2: {{box: {}}}}}}}\n", first,
                     second);
}

TEST_F(Lint, NamesEachFlawWithItsFigure) {
  struct Case {
    std::string world, finding, message, advice;
  };
  const std::string full = "{min: [40, 0], max: [42, 20]}", beyond = "{min: [50, 0], max: [52, 20]}";
  const std::vector<Case> cases{
      {"volumes: {near: {scenes: [cave], box: {min: [95, 0], max: [200, 20]}}}", "error short_trigger cave",
       "reaches it 500 ms (5.0 units) after the volume near asks for it",
       "Start loading cave 7.8 units sooner: widen the volume near by 7.8 units towards hall."},
      {"volumes: {near: {scenes: [cave], box: {min: [87.8, 0], max: [200, 20]}}}",
       "warning short_trigger cave", "may not be ready", "by 0.6"},
      {"volumes: {near: {scenes: [cave], box: {min: [86, 0], max: [200, 20]}}}\nplatform: {disk: {jitter: "
       "500ms}}",
       "error short_trigger cave", "may not be ready", "widen"},
      {roomy_volume + "players: {sprint: 100}", "error short_trigger cave", "at a speed of 100", "by 67.6"},
      {"streaming: {radius: {load: 50, activate: 1}}", "error short_trigger cave", ": activating it takes",
       "streaming.radius.activate by 1.3"},
      {gates("{min: [90, 0], max: [92, 20]}", "{min: [95, 0], max: [97, 20]}"), "error short_trigger cave",
       "gate2 of the switcher door", "by 7.8 units towards hall"},
      {"", "error missed_trigger cave", "into cave from hall", "starts 12.8 units before it"},
      {"volumes: {near: {scenes: [cave], box: {min: [40, 0], max: [200, 15]}}}", "error missed_trigger cave",
       "for example at (100, 20)", "the volume near"},
      {roomy_volume + "players: {viewpoint: [0, 3]}", "error missed_trigger cave", "from hall",
       "of that way in"},
      {"volumes: {near: {scenes: [cave], usage: load_hidden, box: {min: [40, 0], max: [200, 20]}}}",
       "error missed_trigger cave", "starts activating it", ""},
      {gates(beyond, full), "error missed_trigger cave", "without passing gate1 and then gate2",
       "Put a switcher"},
      {gates("{min: [60, 0], max: [62, 20]}", "{min: [70, 0], max: [72, 17]}"), "error gate_gap door",
       "gap of 3 units in hall", "Extend gate2 by 3 units towards +y."},
      {roomy_volume + "streaming: {activation: all_at_once}", "error long_step cave",
       "50 ms in one frame, but a frame has only 10 ms", "split cave into 5 parts"},
      {roomy_volume + "streaming: {activation: {per_frame: 2000}}", "error long_step cave", "2,000 objects",
       "per_frame to 1000 or less"},
      {roomy_volume + "scenes: {cave: {bodies: 500}}", "error long_step cave", "500 physics bodies",
       "Split cave into 3 parts."},
      {roomy_volume + "scenes: {cave: {colliders: 900}}\nstreaming: {collider_group: 400}",
       "error long_step cave", "400 colliders", "333 or less"},
      {roomy_volume + "scenes: {cave: {bodies: 500}}\nplatform: sata_ssd", "warning long_step cave",
       "an estimate", "2 parts"},
      {roomy_volume + "platform: {frame: {base: 21ms}}", "error long_step base", "1 ms too much",
       "frame.base"},
      {roomy_volume + "platform: {costs: {sweep: 4us}}\nstreaming: {sweep: {every: 9s}}",
       "error long_step sweep", "5,100 objects", "at most 2,500"},
      {roomy_volume + "platform: {memory: 40MB}", "error memory cave",
       "101 MB of memory, which is 61 MB more than the platform's 40 MB", "split cave into 3 parts"},
      {roomy_volume + "scenes: {isle: {bounds: {min: [0, 27], max: [9, 40]}}}", "warning unreachable isle",
       "7 units from hall", "neighbour of hall"},
      {roomy_volume + "scenes: {art: {size: 1MB}}", "warning unreachable art", "art is never loaded", ""},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.world);
    ASSERT_EQ(lint(each.world), Lines{each.finding});
    EXPECT_THAT(found[0].message, HasSubstr(each.message));
    EXPECT_THAT(found[0].advice, HasSubstr(each.advice));
  }
}

// On sata_ssd a frame has 16.67 ms. At a quarter, its base is 2 ms and a body takes 7.5 us.
TEST_F(Lint, AnEstimateExcusesOnlyWhatFitsAtAQuarter) {
  const std::string preset = roomy_volume + "platform: sata_ssd\n";
  EXPECT_EQ(lint(preset + "scenes: {cave: {bodies: 1950}}"), Lines{"warning long_step cave"});
  EXPECT_EQ(lint(preset + "scenes: {cave: {bodies: 1960}}"), Lines{"error long_step cave"});
  // A time budget is filled whatever an object costs.
  EXPECT_EQ(lint(preset + "scenes: {cave: {objects: 16000}}\nstreaming: {teardown: {per_frame: 9}, "
                          "activation: {budget: 18ms}}"),
            Lines{"error long_step cave"});
}

TEST_F(Lint, AWarningAboutTheBaseHidesNoError) {
  EXPECT_EQ(lint(roomy_volume + "platform: {preset: sata_ssd, frame: {rate: 125, base: null, spread: "
                                "1ms}}\nscenes: {cave: {bodies: 1000}}"),
            (Lines{"warning long_step base", "error long_step cave"}));
}

TEST_F(Lint, TellsARestoreFromARestart) {
  ASSERT_EQ(lint(R"(start: one
platform: {costs: {reset: 1500ns}}
scenes: {hall: {objects: 3000}}
levels: {one: {scene: cave}})"),
            Lines{"error long_step one"});
  EXPECT_THAT(found[0].message, HasSubstr("8,000 objects of level one in a restore"));
}

TEST_F(Lint, KeepsAStartSceneUntilItsGatesArePassed) {
  const std::string world = R"(scenes: {hall: {persistent: false}, cave: {persistent: true}}
switchers: {back: {scene: hall, gate1: {box: {min: [160, 0], max: [162, 20]}}, gate2: {box: {min: [150, 0], max: [152, 20]}}}}
)";
  EXPECT_EQ(lint(world), Lines{});
}

TEST_F(Lint, PassesWhatIsInTimeByAnyMeans) {
  for (const std::string& world :
       {roomy_volume, gates("{min: [60, 0], max: [62, 20]}", "{min: [70, 0], max: [72, 20]}"),
        std::string("streaming: {radius: 13}"), std::string("scenes: {cave: {neighbours: [hall]}}"),
        std::string("volumes:\n  a: {scenes: [cave], box: {min: [95, 0], max: [200, 20]}}\n  b: {scenes: "
                    "[cave], sphere: {centre: [90, 10], radius: 20}}")}) {
    EXPECT_EQ(lint(world), Lines{}) << world;
  }
}

// Each trigger is drawn at `lead` from the cave. What lint calls certain is late, and what it passes is not.
TEST_F(Lint, AgreesWithTheSimulatorAndItsFigureCures) {
  const std::vector<std::function<std::string(double)>> triggers{
      [](double lead) {
        return fmt::format("volumes: {{near: {{scenes: [cave], box: {{min: [{}, 0], max: [200, 20]}}}}}}\n",
                           100 - lead);
      },
      [](double lead) {
        return gates("{min: [60, 0], max: [61, 20]}",
                     fmt::format("{{min: [{}, 0], max: [{}, 20]}}", 100 - lead, 101 - lead));
      },
      [](double lead) {
        return fmt::format(
            "scenes:\n  hall: {{bounds: {{max: [{0}, 20]}}}}\n"
            "  way: {{bounds: {{min: [{0}, 0], max: [100, 20]}}, persistent: true, neighbours: [cave]}}\n",
            100 - lead);
      }};
  const std::string story =
      scenario_with("world.yaml",
                    "local p = sim:join('p', {at = {1, 10}})\n"
                    "sim:wait('1s') p:walk_to({sim:int(200, 300) / 100, 10}) p:walk_to({150, 10})");
  for (const std::string machine :
       {"", "engine: unity\n", "engine: unreal5\nstreaming: {activation: {budget: 3ms}}\n",
        "platform: {disk: {jitter: 300ms, compression: 2, decompression: 90MB/s}}\n"}) {
    for (const auto& trigger : triggers) {
      SCOPED_TRACE(machine + trigger(4));
      ASSERT_EQ(lint(machine + trigger(4)), Lines{"error short_trigger cave"});
      const double enough = 4 + found[0].distance.value();
      EXPECT_EQ(lint(machine + trigger(enough)), Lines{});
      EXPECT_FALSE(play(story, 8).contains(FindingKind::late_scene));
      lint(machine + trigger(enough - 1.2));
      EXPECT_TRUE(play(story, 30).contains(FindingKind::late_scene)) << "the figure is needlessly large";
    }
  }
}

TEST_F(Lint, FollowsAWalkRoundACornerAndThroughAPortal) {
  EXPECT_EQ(lint(R"(scenes:
  cave: {space: below}
  tunnel: {bounds: {min: [0, 0], max: [8, 2]}, space: tunnel}
portals:
  in: {from: {scene: hall, at: [100, 10]}, to: {scene: tunnel, at: [0, 1]}}
  out: {from: {scene: tunnel, at: [8, 1]}, to: {scene: cave, at: [100, 10]}})"),
            Lines{"error short_trigger cave"});
  EXPECT_THAT(found[0].advice, HasSubstr("make tunnel 4.8 units longer"));

  EXPECT_EQ(lint(R"(scenes:
  hall: {bounds: {min: [0, 4], max: [99, 20]}}
  bend: {bounds: {min: [97, -20], max: [100, 4]}, persistent: true}
  cave: {bounds: {min: [100, -20], max: [200, 0]}}
volumes: {near: {scenes: [cave], box: {min: [95, -20], max: [200, 30]}}})"),
            Lines{"error short_trigger cave"});
  EXPECT_NEAR(found[0].distance.value(), 12.75 - 5 - 2, 0.1);
}

TEST_F(Lint, SeesThatACornerCanBeCutPastANeighbour) {
  const std::string world = R"(scenes:
  cave: {neighbours: [hall, east]}
  north: {bounds: {min: [0, 20], max: [100, 40]}, persistent: true, neighbours: [hall, east]}
  east: {bounds: {min: [100, 20], max: [200, 40]}, persistent: true}
)";
  ASSERT_EQ(lint(world), Lines{"error short_trigger cave"});
  EXPECT_THAT(found[0].advice, HasSubstr("set streaming.radius.load: 13, since players can cut the corner"));
  const std::string story =
      scenario_with("world.yaml", "sim:join('p', {at = {90, 30}}):walk_to({110, 10.1})");
  EXPECT_TRUE(play(story).contains(FindingKind::late_scene));
  EXPECT_EQ(lint(world + "streaming: {radius: {load: 13}}"), Lines{});
  EXPECT_FALSE(play(story).contains(FindingKind::late_scene));
}

TEST_F(Lint, CountsMemoryForSoManyPlayersAndSharedAssetsOnce) {
  const std::string world = R"(platform: {memory: 200MB}
streaming: {radius: 30}
assets: {rock: {size: 50MB}}
scenes:
  cave: {assets: [rock]}
  mine: {bounds: {min: [-100, 0], max: [0, 20]}, size: 60MB, assets: [rock]})";
  EXPECT_EQ(lint(world, 1), Lines{});
  ASSERT_EQ(lint(world, 2), Lines{"error memory cave"});
  EXPECT_EQ(found[0].memory, 11_MB);
  EXPECT_THAT(found[0].advice, HasSubstr("room for 1 player"));
  EXPECT_EQ(lint(world + "\nengine: {preset: unity, garbage: scenes}", 1), Lines{"error memory sweep"});
}

TEST_F(Lint, FollowsLevelsFromTheStart) {
  const std::string world = R"(start: one
scenes: {hall: {persistent: false}, attic: {size: 60MB}, cellar: {}}
levels:
  one: {scene: hall, next: [two]}
  two: {scene: cave, next: [three]}
  three: {scene: attic}
  lost: {scene: cellar, next: [one]}
)";
  EXPECT_EQ(lint(world), Lines{"error unreachable lost"});
  EXPECT_EQ(lint(world + "platform: {memory: 150MB}"),
            (Lines{"error memory three", "error unreachable lost"}));
  EXPECT_THAT(found[0].message, HasSubstr("the transition from two to three"));
}

TEST_F(Lint, WarnsOfAWaitListWithNoTimeout) {
  ASSERT_EQ(lint(roomy_volume + "flow: {timeout: none}\nparticipants: {fade: {phases: {restart.pre: 1s}}}"),
            Lines{"warning no_timeout flow.timeout"});
  EXPECT_THAT(found[0].message, HasSubstr("such as fade"));
}

// At a speed of 10 and 50 frames a second, floats are too coarse from 32,768 on.
TEST_F(Lint, WarnsOfLevelsThatDriftFromTheOrigin) {
  const std::string loop = R"(start: one
scenes: {hall: {persistent: false}}
placement: {direction: -x, padding: 900}
levels:
  one: {scene: hall, next: [two]}
  two: {scene: cave, next: [one])";
  ASSERT_EQ(lint(loop + "}"), Lines{"warning float_drift two"});
  EXPECT_THAT(found[0].message, HasSubstr("after 33 transitions the level two can reach 33,000 units"));
  EXPECT_EQ(lint(loop + ", directions: {one: +x}}"), Lines{});
  EXPECT_EQ(lint(loop + "}\nflow: {loading_screen: true}"), Lines{});
}

TEST_F(Lint, WarnsOfAScriptThatHoldsASceneWhichVolumesDrive) {
  world_with(roomy_volume);
  const auto rules_broken = [&](const std::string& body) {
    const Scenario scenario = read_scenario(scenario_with("world.yaml", body));
    std::vector<LintRule> rules;
    for (const LintFinding& finding : lint_world(*scenario.setup, 1, scenes_held_by(scenario)))
      rules.push_back(finding.rule);
    return rules;
  };
  EXPECT_THAT(rules_broken("sim:need('hall') sim:need(\"cave\", {as = 'loaded'})"),
              testing::ElementsAre(LintRule::two_controllers));
  EXPECT_THAT(rules_broken("sim:need('hall') -- sim:need('cave')"), testing::IsEmpty());
}

TEST_F(Lint, ALoadingScreenHidesLongStepsAndSweepsButNeedsRoomForBothLevels) {
  const std::string world = R"(start: one
engine: {preset: unity, garbage: scenes}
streaming: {activation: all_at_once}
scenes: {hall: {persistent: false, size: 30MB}, attic: {size: 30MB}}
levels: {one: {scene: hall, next: [two]}, two: {scene: cave, next: [three]}, three: {scene: attic}}
)",
                    screen = "flow: {loading_screen: true}\n";
  EXPECT_THAT(lint(world + "platform: {memory: 140MB}"),
              testing::IsSupersetOf({"error long_step cave", "error memory sweep"}));
  EXPECT_EQ(lint(world + screen + "platform: {memory: 140MB}"), Lines{});
  EXPECT_THAT(lint(world + screen + "platform: {memory: 120MB}"), testing::Contains("error memory two"));
}

TEST_F(Lint, PassesTheCuredShowcasesAndFailsTheNaiveOnes) {
  for (const auto& [name, rule] :
       {std::pair("open_world", LintRule::long_step), std::pair("portals", LintRule::long_step),
        std::pair("puzzle", LintRule::long_step), std::pair("split_screen", LintRule::short_trigger)}) {
    const std::string folder = fmt::format("{}/scenarios/showcase/{}/", LEVELSIM_ROOT, name);
    EXPECT_TRUE(lint_world(levelsim::Setup(read_world(folder + "cured.yaml")), 4).empty()) << name;
    EXPECT_EQ(lint_world(levelsim::Setup(read_world(folder + "naive.yaml")), 4).at(0).rule, rule) << name;
  }
}

}  // namespace
}  // namespace levelsim
