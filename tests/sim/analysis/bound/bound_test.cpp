#include "sim/analysis/bound/bound.h"

#include <gmock/gmock.h>

#include <numeric>

#include "sim/world/world_file.h"

namespace levelsim {
namespace {

constexpr std::string_view two_rooms = R"(
format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us, script: 20us, collider: 30us, body: 50us}
streaming: {activation: {per_frame: 500}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 100MB, objects: 5000}
  unused: {size: 50MB, objects: 9000}
volumes:
  near_cave: {scenes: [cave], box: {min: [60, -10], max: [210, 30]}}
)";

constexpr std::string_view three_levels = R"(
format: 1
start: one
platform: {frame: {rate: 50, base: 10ms}, costs: {object: 10us}}
scenes:
  first: {bounds: {min: [0, 0], max: [9, 9]}, objects: 100}
  second: {bounds: {min: [0, 0], max: [9, 9]}, objects: 200}
  third: {bounds: {min: [0, 0], max: [9, 9]}, objects: 300}
  art: {objects: 400}
  light: {objects: 500}
levels:
  one: {scene: first, next: [two]}
  two: {scene: second, sublevels: [art, light]}
  three: {scene: third}
)";

FrameBound bound_of(std::string_view world, std::vector<std::string> sets,
                    const ScenarioTraits& traits = {}) {
  return bound_frame_cost(Setup(parse_world(world, "world.yaml", {.sets = std::move(sets)})), traits);
}

struct BoundCase {
  const char* name;
  std::vector<std::string> sets;
  Duration beyond_base;
};

void expect_bounds(std::string_view world, const std::vector<BoundCase>& cases) {
  for (const BoundCase& each : cases) {
    const FrameBound bound = bound_of(world, each.sets);
    EXPECT_EQ((bound.cost.value() - 10ms).count(), each.beyond_base.count()) << each.name;
    EXPECT_EQ(std::accumulate(bound.parts.values.begin(), bound.parts.values.end(), Duration{}), bound.cost)
        << each.name;
  }
}

const std::string at_once = "streaming.activation=all_at_once",
                  by_budget = "streaming.activation={budget: 4ms}",
                  hall_stays = "scenes.hall.persistent=true";

TEST(Bound, UnslicedScenesAllComeUpOrGoDownInOneFrame) {
  expect_bounds(two_rooms,
                {
                    {"both scenes", {at_once}, 51ms},
                    {"a persistent scene is up by the end of boot", {at_once, hall_stays}, 50ms},
                    {"up or down, whichever is costlier", {at_once, "platform.costs.destroy=12us"}, 61200us},
                    {"one that opts out", {"scenes.hall.sliced=false"}, 6ms},
                    {"colliders come after the objects",
                     {at_once, "streaming.collider_group=100", "scenes.cave.colliders=900"},
                     51ms},
                    {"a group costlier than its scene",
                     {at_once, "streaming.collider_group=100", "scenes.hall.colliders=900"},
                     53ms},
                    {"growth with what is active", {at_once, "platform.costs.doubles_at=5100"}, 102ms},
                });
}

TEST(Bound, ACountIsSharedAsAKnapsack) {
  expect_bounds(
      two_rooms,
      {
          {"one allowance for all", {}, 5ms},
          {"the costliest objects first", {"scenes.hall.scripts=100"}, 7ms},
          {"exact slices of a lone scene", {hall_stays, "scenes.cave.scripts=1003"}, 5ms + 101 * 20us},
          {"shared slices drift a little", {"scenes.cave.scripts=1000"}, 5ms + 106 * 20us},
          {"or a lot if they can be turned round",
           {"scenes.cave.scripts=1000", "volumes.near_cave.usage=load_hidden"},
           15ms},
          {"one group a frame",
           {"streaming.collider_group=100", "scenes.hall.colliders=900", "scenes.cave.colliders=900"},
           7ms},
          {"bodies all at once", {"scenes.cave.bodies=600"}, 30ms},
          {"or with their objects", {hall_stays, "scenes.cave.bodies=600", "guards.bodies_last=off"}, 8ms},
          {"the disabling pass", {"engine.disable_pass=true", "platform.costs.disable=3us"}, 15ms},
          {"shared teardown", {"platform.costs.destroy=12us"}, 6ms},
          {"teardown of its own",
           {"platform.costs.destroy=2us", "streaming.teardown={per_frame: 50}"},
           5100us},
          {"a lone scene goes one way",
           {hall_stays, "platform.costs.destroy=2us", "streaming.teardown={per_frame: 50}"},
           5ms},
      });
}

TEST(Bound, ABudgetIsPassedOnlyByWhatCannotBeCut) {
  const std::string soft = "engine.soft_budgets=true", bodies = "scenes.cave.bodies=60";
  expect_bounds(
      two_rooms,
      {
          {"a hard budget", {by_budget}, 4ms},
          {"less work than budget", {by_budget, "scenes.cave.objects=150"}, 2500us},
          {"a batch that never fits", {by_budget, "streaming.activation.batch=700"}, 7ms},
          {"bodies that never fit", {by_budget, "scenes.cave.bodies=100"}, 5ms},
          {"a soft budget and a batch", {by_budget, soft, "streaming.activation.batch=10"}, 4100us},
          {"bodies after another scene's work", {by_budget, soft, bodies}, 7ms},
          {"but not one scene at a time", {by_budget, soft, bodies, "engine.one_at_a_time=true"}, 4010us},
          {"two budgets", {by_budget, "platform.costs.destroy=2us", "streaming.teardown={budget: 1ms}"}, 5ms},
      });
}

TEST(Bound, ReadsEndNoFasterThanTheDiskAllows) {
  const std::string load = "platform.costs.load=1us", blocks = "scenes.hall.blocking=true";
  expect_bounds(
      two_rooms,
      {
          {"a small read just after a large one", {load}, 10100us},
          {"two large reads never end together", {load, "scenes.hall.size=100MB"}, 10ms},
          {"nor any two in a single queue", {load, "engine.single_queue=true"}, 10ms},
          {"a load budget that is never used up",
           {load, "scenes.hall.size=100MB", "engine.load_budget=6ms"},
           10ms},
          {"the load budget", {load, "engine.load_budget=2ms"}, 7ms},
          {"a stall behind another read", {blocks}, 1030ms + 6ms},
          {"with the longest latency",
           {blocks, "platform.disk.jitter=5ms", "platform.disk.tail=20ms", "platform.disk.tail_chance=1%"},
           1080ms + 6ms},
          {"latencies that overlap", {blocks, "platform.disk.queue_depth=4"}, 1022500us + 6ms},
          {"decompression",
           {blocks, "platform.disk.compression=2", "platform.disk.decompression=1GB/s"},
           626ms + 6ms},
          {"waiting for all lifts the load budget",
           {blocks, load, "engine.load_budget=2ms", "engine.blocking_waits_for_all=true"},
           1036ms + 5100us},
      });
}

TEST(Bound, SweepsResetsAndVolumeTestsComeOnTop) {
  const std::string sweep = "platform.costs.sweep=1us", garbage = "engine.garbage=scenes";
  expect_bounds(two_rooms,
                {
                    {"no policy, no sweep", {sweep}, 5ms},
                    {"a periodic sweep", {sweep, "streaming.sweep={every: 9s}"}, 10100us},
                    {"after an unload one scene is gone", {sweep, "streaming.sweep=after_unload"}, 10ms},
                    {"a quiet frame has no other work", {sweep, garbage, "streaming.sweep=quiet"}, 5100us},
                    {"pressure that never comes",
                     {sweep, garbage, "streaming.sweep=under_pressure", "platform.memory=1GB"},
                     5ms},
                    {"pressure that can",
                     {sweep, garbage, "streaming.sweep=under_pressure", "platform.memory=110MB"},
                     10100us},
                    {"a restart and a restore together", {"platform.costs.reset=1us"}, 15200us},
                    {"or no more than the limit or one scene",
                     {"platform.costs.reset=1us", "flow.reset_per_frame=1000"},
                     10ms},
                    {"four players test one volume", {"platform.costs.volume_test=10us"}, 5040us},
                });
}

TEST(Bound, LevelsComeOneAtATime) {
  expect_bounds(
      three_levels,
      {
          {"sublevels in turn", {}, 5ms},
          {"or together", {"levels.two.together=true"}, 9ms},
          {"a whole level goes at once", {"platform.costs.destroy=10us"}, 11ms},
          {"two levels in memory", {"platform.costs.sweep=1us", "streaming.sweep={every: 9s}"}, 5ms + 1400us},
          {"no restart in a transition", {"platform.costs.reset=1us"}, 5ms + 1400us},
          {"unless requests may overlap", {"flow.overlap=allow"}, 15ms},
      });
  EXPECT_EQ(bound_of(three_levels, {}).situation, "while level 'two' comes up in level 'one'");
}

TEST(Bound, AScenarioThatHoldsScenesCanBlockOnAnyOfThem) {
  EXPECT_THAT(bound_of(two_rooms, {}).assumptions, testing::Contains(testing::HasSubstr("sim:need")));
  const FrameBound bound = bound_of(two_rooms, {}, {.holds_scenes = true});
  EXPECT_EQ(bound.parts[WorkKind::objects], 141ms);
  EXPECT_EQ(bound.parts[WorkKind::stall], 1540ms);
  EXPECT_THAT(bound.assumptions, testing::Not(testing::Contains(testing::HasSubstr("sim:need"))));
}

TEST(Bound, CountsOnlyWhatTheActionsCanCause) {
  const auto roaming = [](std::string_view world, const std::vector<RoamAction>& actions) {
    return bound_of(world, {"platform.costs.reset=1us"}, traits_of_roaming(actions));
  };
  EXPECT_EQ(roaming(two_rooms, {RoamAction::walk}).cost, 15ms);
  EXPECT_EQ(roaming(two_rooms, {RoamAction::walk, RoamAction::restart}).parts[WorkKind::reset], 5100us);
  EXPECT_EQ(roaming(two_rooms, {RoamAction::walk, RoamAction::restart}).parts[WorkKind::restore], 0s);
  EXPECT_EQ(roaming(two_rooms, {RoamAction::walk, RoamAction::save}).parts[WorkKind::reset], 0s);
  EXPECT_EQ(roaming(two_rooms, {RoamAction::walk, RoamAction::save}).parts[WorkKind::restore], 5100us);
  EXPECT_EQ(roaming(two_rooms, {RoamAction::pause}).cost, 11ms) << "nobody gets near the cave";
  EXPECT_EQ(roaming(three_levels, {RoamAction::walk}).cost, 10ms);
  EXPECT_EQ(roaming(three_levels, {RoamAction::walk, RoamAction::transition}).cost, 15ms);
}

TEST(Bound, SomeFaultsLeaveNone) {
  ScenarioTraits spikes, slow_disk;
  spikes.faults[Fault::frame_spike] = slow_disk.faults[Fault::disk_stall] = Chance::of(0.1);
  EXPECT_FALSE(bound_of(two_rooms, {}, spikes).cost);
  EXPECT_THAT(bound_of(two_rooms, {}, spikes).reason, testing::HasSubstr("frame spikes"));
  EXPECT_EQ(bound_of(two_rooms, {}, slow_disk).cost, 15ms);
  EXPECT_THAT(bound_of(two_rooms, {"scenes.cave.blocking=true"}, slow_disk).reason,
              testing::HasSubstr("'cave'"));
}

}  // namespace
}  // namespace levelsim
