#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

using testing::FieldsAre;

StreamingSettings streaming_of(const std::string& keys) {
  return world_with("streaming: {" + keys + "}").world.streaming;
}

TEST(Streaming, EveryFieldHasAKey) {
  const StreamingSettings streaming = streaming_of(
      "activation: {budget: 4ms, batch: 8}, teardown: {per_frame: 9}, collider_group: all_at_once, unload: "
      "3s, "
      "load_everything: true, retries: 5, sweep: {after_unload: on, every: 1min, quiet: 2s, pressure: 75%}");
  EXPECT_THAT(streaming.activation, FieldsAre(Slicing::Mode::budget, 0, 4ms, 8));
  EXPECT_THAT(streaming.teardown.value(), FieldsAre(Slicing::Mode::per_frame, 9, 0s, 1));
  EXPECT_EQ(streaming.collider_group, Counts::max_count);
  EXPECT_THAT(streaming.unload, FieldsAre(Hysteresis::Form::after, 3s));
  EXPECT_TRUE(streaming.load_everything);
  EXPECT_EQ(streaming.retries, 5);
  EXPECT_THAT(streaming.sweep, FieldsAre(true, 1min, 2s, 0.75));
}

TEST(Streaming, OneHalfOfAReachSetsTheOther) {
  EXPECT_THAT(streaming_of("neighbours: {load: 3}").neighbours, FieldsAre(3, 1));
  EXPECT_THAT(streaming_of("neighbours: {load: 0}").neighbours, FieldsAre(0, 0));
  EXPECT_THAT(streaming_of("neighbours: {activate: 2}").neighbours, FieldsAre(2, 2));
  EXPECT_THAT(streaming_of("radius: 50").radius, FieldsAre(50, 50));
  EXPECT_THAT(streaming_of("radius: {load: 70}").radius, FieldsAre(70, 70));
}

TEST(Streaming, TheGenericEngineSweepsOnlyIfThereAreAssets) {
  const auto sweep = [](const std::string& more) {
    return world_with("assets: {rock: {}}\n" + more).world.streaming.sweep;
  };
  EXPECT_FALSE(streaming_of("").sweep.after_unload);
  EXPECT_TRUE(sweep("").after_unload);
  EXPECT_TRUE(sweep("engine: generic").after_unload);
  EXPECT_FALSE(sweep("engine: unity").after_unload);
  EXPECT_FALSE(sweep("streaming: {sweep: never}").after_unload);
  EXPECT_THAT(sweep("streaming: {sweep: quiet}"), FieldsAre(false, std::nullopt, 1s, std::nullopt));
  EXPECT_EQ(sweep("streaming: {sweep: under_pressure}").pressure, 0.8);
}

TEST(Engine, PresetsSetTheRules) {
  using Garbage = EngineRules::Garbage;
  const auto rules = [](const std::string& engine) { return world_with("engine: " + engine).world.engine; };
  const std::optional<Duration> none;
  using Budget = std::optional<Duration>;
  // The flags, in order: cancels_loads, single_queue, blocking_waits_for_all, disable_pass, soft_budgets,
  // one_at_a_time, volumes_keep_scenes, restamps_unloads.
  const auto is = [](std::string_view name, std::string_view flags, Garbage garbage, Budget budget) {
    const auto on = [&](std::size_t index) { return flags[index] == '1'; };
    return FieldsAre(std::string(name), on(0), on(1), on(2), on(3), on(4), on(5), on(6), on(7), garbage,
                     budget);
  };
  EXPECT_THAT(rules("generic"), is("generic", "10000000", Garbage::assets, none));
  EXPECT_THAT(rules("UE4"), is("unreal4", "00101111", Garbage::scenes, 5ms));
  EXPECT_THAT(rules("Unreal 5"), is("unreal5", "00001110", Garbage::scenes, 5ms));
  EXPECT_THAT(rules("unity"), is("unity", "01110000", Garbage::assets, 4ms));
  EXPECT_THAT(rules("godot3"), is("godot3", "10000000", Garbage::nothing, none));
  EXPECT_THAT(rules("godot4"), is("godot4", "00000000", Garbage::nothing, none));
  EXPECT_THAT(rules("{preset: unity, cancels_loads: true, load_budget: none}"),
              is("unity", "11110000", Garbage::assets, none));
}

TEST(Engine, TheWorldsKeysReplaceItsDefaults) {
  const StreamingSettings unreal = world_with("engine: unreal5").world.streaming;
  EXPECT_THAT(unreal.activation, FieldsAre(Slicing::Mode::budget, 0, 5ms, 10));
  EXPECT_THAT(unreal.teardown.value(), FieldsAre(Slicing::Mode::budget, 0, 1ms, 5));
  EXPECT_THAT(unreal.unload, FieldsAre(Hysteresis::Form::min_interval, 2s));
  EXPECT_THAT(unreal.sweep, FieldsAre(true, 61'100ms, std::nullopt, std::nullopt));
  const StreamingSettings own =
      world_with("engine: unreal5\nstreaming: {activation: {budget: 2ms}, teardown: shared}").world.streaming;
  EXPECT_THAT(own.activation, FieldsAre(Slicing::Mode::budget, 0, 2ms, 10));
  EXPECT_FALSE(own.teardown);
  EXPECT_EQ(own.retries, 0);
  EXPECT_THAT(world_set("engine: unreal5", {"streaming.activation.batch=3"}).world.streaming.activation,
              FieldsAre(Slicing::Mode::budget, 0, 5ms, 3));
}

TEST(Streaming, MistakesAreRefused) {
  expect_refusals(streaming_of, {{"activation: 500", "expected all_at_once"},
                                 {"activation: {per_frame: 0}", "from 1 to"},
                                 {"activation: {budget: 0ms}", "less than"},
                                 {"activation: {per_frame: 5, budget: 1ms}", "cannot be used together with"},
                                 {"activation: {per_frame: 5, batch: 2}", "only together with `budget`"},
                                 {"neighbours: {load: 1, activate: 2}", "cannot be more than `load`"},
                                 {"sweep: quite", "did you mean 'quiet'?"},
                                 {"retries: 101", "from 0 to 100"}});
  expect_refusals(world_with, {{"engine: unty", "w.yaml:7: unknown engine 'unty'; did you mean 'unity'?"}});
}

}  // namespace
}  // namespace levelsim
