#include "sim/base/input_error.h"
#include "tests/sim/analysis/two_scenes.h"

namespace levelsim {
namespace {

class Tune : public TwoScenes {
 protected:
  Tuning tune(const std::string& path, const Overrides& overrides = {}, int jobs = 1) const {
    const ScenarioWorld world = world_of_scenario(path, overrides);
    Tuning tuning = tune_world({.scenario = read_scenario(path, overrides),
                                .world = world.path,
                                .overrides = world.overrides,
                                .output = tuned,
                                .search_runs = 1,
                                .confirm_runs = 2,
                                .climb_runs = climb_runs,
                                .pool = {.jobs = jobs}});
    scratch.write("tuned.yaml", tuned_world_text(tuning));
    return tuning;
  }

  Tuning tune_walk(const std::string& more, int jobs = 1) const {
    world_with(more);
    return tune(scenario_with("world.yaml", walk), {}, jobs);
  }

  static Lines keys_of(const Tuning& tuning) {
    Lines keys;
    for (const TunedValue& change : tuning.changes) {
      std::string& key = keys.emplace_back();
      for (const std::string& part : change.key) key += (key.empty() ? "" : ".") + part;
    }
    return keys;
  }

  std::string walk =
      "local p = sim:join('p', {at = {1, 10}}) p:walk_to('cave') p:walk_to({1, 10}) sim:wait('5s')";
  std::int64_t climb_runs = 2;
  const std::string tuned = scratch.path() / "tuned.yaml";
};

TEST_F(Tune, ChangesWhatIsToBlameAndNothingElse) {
  const std::vector<std::pair<std::string, Lines>> cases{
      {roomy_volume, {}},
      {roomy_volume + "streaming: {activation: all_at_once}", {"streaming.activation"}},
      {roomy_volume +
           "streaming: {teardown: all_at_once, activation: {budget: 1ms}}\nplatform: {costs: {destroy: 5us}}",
       {"streaming.teardown"}},
      {roomy_volume + "streaming: {collider_group: 900}\nscenes: {cave: {colliders: 900}}",
       {"streaming.collider_group"}},
      {roomy_volume + "scenes: {cave: {sliced: false, blocking: true}}",
       {"scenes.cave.sliced", "scenes.cave.blocking"}},
      {"volumes: {near: {scenes: [cave], box: {min: [98, 0], max: [200, 20]}}}", {"volumes.near.box"}},
      {"volumes: {near: {scenes: [cave], sphere: {centre: [150, 10], radius: 53}}}",
       {"volumes.near.sphere.radius"}},
      {"volumes: {near: {scenes: [cave], usage: load, box: {min: [40, 0], max: [200, 20]}}}",
       {"volumes.cave_approach"}},
      {"switchers: {door: {scene: cave, gate1: {box: {min: [94, 0], max: [95, 20]}}, gate2: {box: {min: [97, "
       "0], max: [98, 20]}}}}",
       {"switchers.door.gate1.box", "switchers.door.gate2.box"}},
      {"", {"streaming.radius"}},
      {"streaming: {neighbours: 0}\nscenes: {cave: {neighbours: [hall]}}", {"streaming.neighbours"}},
  };
  for (const auto& [world, keys] : cases) {
    SCOPED_TRACE(world);
    const Tuning tuning = tune_walk(world);
    EXPECT_TRUE(tuning.cured);
    EXPECT_EQ(keys_of(tuning), keys);
    EXPECT_EQ(tuning.before.subjects.empty(), keys.empty());
    EXPECT_EQ(play(scenario_with("tuned.yaml", walk)), std::set<FindingKind>{});
  }
}

TEST_F(Tune, ShortensTriggersToSaveMemory) {
  const Tuning tuning = tune_walk(R"(scenes: {mine: {bounds: {min: [-100, 0], max: [0, 20]}, size: 10MB}}
volumes:
  near: {scenes: [cave], box: {min: [-100, 0], max: [200, 20]}}
  far: {scenes: [mine], box: {min: [-100, 0], max: [200, 20]}})");
  EXPECT_TRUE(tuning.cured);
  EXPECT_EQ(tuning.before.peak_memory, 111_MB);
  EXPECT_EQ(tuning.after.peak_memory, 101_MB);
}

TEST_F(Tune, LearnsFromAFreshSeedThatFails) {
  walk = "sim:join('p', {at = {1, 10}, speed = 10 * sim:int(1, 5)}):walk_to('cave')";
  world_with("streaming: {radius: 13}");
  const std::string story = scenario_with("world.yaml", walk);
  std::uint64_t gentle = 1;
  while (!play(story, 1, gentle).empty()) ++gentle;
  const Tuning tuning = tune_world({.scenario = read_scenario(story),
                                    .world = scratch.path() / "world.yaml",
                                    .output = tuned,
                                    .first_seed = gentle,
                                    .search_runs = 1,
                                    .confirm_runs = 20});
  EXPECT_TRUE(tuning.cured);
  EXPECT_GT(tuning.first_fresh_seed, gentle + 20);
  EXPECT_TRUE(tuning.before.has(FindingKind::late_scene));
}

TEST_F(Tune, SaysWhichSceneToSplitAndTheSplitWorks) {
  Tuning tuning = tune_walk(roomy_volume + "scenes: {cave: {bodies: 540}}");
  EXPECT_FALSE(tuning.cured);
  EXPECT_THAT(tuning_text(tuning), HasSubstr("Split scene cave into 3 parts."));
  EXPECT_TRUE(tune_walk(roomy_volume + "scenes: {cave: {bodies: 180}}").cured);
  EXPECT_FALSE(tune_walk(roomy_volume + "scenes: {cave: {bodies: 270}}").cured);

  // To be in time for the cave it must be read beside the hall, and the two do not fit.
  tuning = tune_walk("platform: {memory: 150MB}\nscenes: {hall: {persistent: false, memory: 80MB}}");
  EXPECT_FALSE(tuning.cured);
  EXPECT_THAT(tuning_text(tuning), HasSubstr("Split scene cave into 2 parts."));
}

TEST_F(Tune, SpreadsTheResetsOfARestartAndOfARestore) {
  for (const std::string reset :
       {"sim:restart() sim:wait_ready() sim:check(sim:get_state('cave', 'key') == nil, 'wiped')",
        "sim:restore('a') sim:check(sim:get_state('cave', 'key') == 'saved', 'restored')"}) {
    walk =
        "sim:join('p', {at = {90, 10}}) sim:wait('3s') sim:set_state('cave', 'key', 'saved') sim:save('a')\n"
        "sim:set_state('cave', 'key', 'later') sim:set_state('hall', 'key', 'later')\n" +
        reset + " sim:check(sim:get_state('hall', 'key') == nil, 'hall')";
    const Tuning tuning =
        tune_walk(roomy_volume + "platform: {costs: {reset: 1500ns}}\nscenes: {hall: {objects: 5000}}");
    EXPECT_TRUE(tuning.before.has(FindingKind::hitch));
    // The slices shrink too, since one may share a frame with the reset of a scene.
    EXPECT_EQ(keys_of(tuning), (Lines{"streaming.activation", "flow.reset_per_frame"}));
    EXPECT_TRUE(tuning.frame_bound);
    EXPECT_EQ(play(scenario_with("tuned.yaml", walk)), std::set<FindingKind>{});
  }
}

TEST_F(Tune, SearchesForTheWorstFrameWhereTheBoundProvesNothing) {
  EXPECT_EQ(tune_walk(roomy_volume).climb_runs, 0);

  // One run in 64 blocks on a read, which no setting prevents.
  climb_runs = 800;
  walk =
      "sim:join('p', {at = {150, 10}}) if sim:int(0, 7) == 7 and sim:int(0, 7) == 7 then sim:need('far', "
      "{blocking = true}) sim:wait('1s') end";
  const Tuning tuning = tune_walk(roomy_volume + "scenes: {far: {size: 50MB}}");
  EXPECT_FALSE(tuning.frame_bound);
  EXPECT_TRUE(tuning.after.has(FindingKind::hitch));
  EXPECT_FALSE(tuning.cured);
}

TEST_F(Tune, DoesNotCallItACureIfAnotherCheckFails) {
  walk =
      "local p = sim:join('p', {at = {95, 10}}) sim:wait('3s') sim:sometimes(sim:state('cave') == "
      "'unloaded', 'far') p:walk_to('cave')";
  const Tuning tuning = tune_walk("");
  EXPECT_FALSE(tuning.after.has(FindingKind::late_scene));
  EXPECT_EQ(tuning.new_findings, Lines{"unreached (far)"});
  EXPECT_FALSE(tuning.cured);
}

TEST_F(Tune, RefusesAScenarioWithADriver) {
  world_with("");
  scratch.write("_own.lua", "return {version = 1, scope = 'streaming', tick = function() end}");
  const std::string story =
      scratch.write("own.lua", "return {world = 'world.yaml', driver = '_own.lua', run = function() end}");
  EXPECT_THAT([&] { tune(story); }, testing::ThrowsMessage<InputError>(HasSubstr("`driver`")));
}

TEST_F(Tune, ProposesOnlySettingsThatTheEngineHas) {
  const Tuning godot = tune_walk(roomy_volume + "engine: godot4\nstreaming: {activation: all_at_once}");
  EXPECT_FALSE(godot.cured);
  EXPECT_EQ(keys_of(godot), Lines{});
  EXPECT_THAT(tuning_text(godot), testing::AllOf(HasSubstr("godot4 does not have them"),
                                                 HasSubstr("streaming.activation: {budget")));

  const Tuning unity =
      tune_walk(roomy_volume + "engine: {preset: unity, load_budget: 50ms}\nplatform: {costs: {load: 4us}}");
  EXPECT_TRUE(unity.cured);
  EXPECT_THAT(read_world(tuned).world.engine.load_budget.value(), testing::AnyOf(2ms, 4ms));

  const Tuning unreal = tune_walk(roomy_volume + "engine: unreal5\nplatform: {costs: {sweep: 4us}}");
  EXPECT_FALSE(unreal.cured);
  EXPECT_TRUE(read_world(tuned).world.streaming.sweep.every);
  EXPECT_THAT(tuning_text(unreal), HasSubstr("unreal5 does not have them"));
}

TEST_F(Tune, WritesNamesAsTheyAre) {
  for (const std::string name : {"a\xE2\x80\xAB"
                                 "b",
                                 "true", "null", "a, b # c", "\u6D1E"}) {
    SCOPED_TRACE(name);
    EXPECT_TRUE(
        tune_walk("volumes: {\"" + name + "\": {scenes: [cave], box: {min: [98, 0], max: [200, 20]}}}")
            .cured);
    const WorldFile file = read_world(tuned);
    ASSERT_EQ(file.world.volumes.size(), 1U);
    EXPECT_EQ(file.world.volumes[VolumeId(0)].name, name);
  }
}

TEST_F(Tune, GivesTheSameWhateverTheJobs) {
  const std::string world = "platform: {disk: {jitter: 500ms}}\nstreaming: {activation: all_at_once}";
  EXPECT_EQ(tuning_json(tune_walk(world, 1)), tuning_json(tune_walk(world, 3)));
}

TEST_F(Tune, TakesInOverridesSoThatTheFileStandsAlone) {
  const std::string slow =
      scratch.write("slow.yaml", "format: 1\nframe: {rate: 25}\ndisk: {bandwidth: 20MB/s}\n");
  world_with(
      "volumes: {'a: \"b\"': {scenes: [cave], box: {min: [80, 0], max: [200, 20]}}, spare: {scenes: [hall], "
      "box: {min: [0, 0], max: [1, 1]}}}");
  EXPECT_TRUE(
      tune(scenario_with("world.yaml", walk), {slow, {"platform.memory=1GB", "volumes.spare=null"}}).cured);
  const WorldFile file = read_world(tuned);
  EXPECT_EQ(file.platform.frame.rate, 25);
  EXPECT_EQ(file.platform.memory, 1000_MB);
  EXPECT_TRUE(file.platform.assumed[WorkKind::objects]) << "the world's own costs have gone";
  ASSERT_EQ(file.world.volumes.size(), 1U);
  EXPECT_LT(bounds_of(file.world.volumes[VolumeId(0)].shape).min.x, 50);
  EXPECT_THAT(scratch.read("tuned.yaml"), HasSubstr("# Was {min: [80, 0], max: [200, 20]}"));
}

class TuneShowcase : public Tune, public testing::WithParamInterface<const char*> {};

TEST_P(TuneShowcase, CuresTheNaiveWorld) {
  const Tuning tuning = tune(std::string(LEVELSIM_ROOT) + "/scenarios/showcase/" + GetParam() + "/naive.lua");
  EXPECT_TRUE(tuning.before.has(FindingKind::hitch) || tuning.before.has(FindingKind::late_scene));
  EXPECT_TRUE(tuning.cured) << tuning_text(tuning);
  EXPECT_FALSE(tuning.after.has(FindingKind::hitch) || tuning.after.has(FindingKind::late_scene));
}

INSTANTIATE_TEST_SUITE_P(All, TuneShowcase,
                         testing::Values("open_world", "portals", "puzzle", "split_screen"));

}  // namespace
}  // namespace levelsim
