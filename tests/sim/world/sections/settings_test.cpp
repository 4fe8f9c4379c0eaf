#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(Settings, EveryFieldHasAKey) {
  using testing::FieldsAre;
  const WorldFile file = world_with(
      R"(flow: {timeout: none, on_timeout: abort, overlap: interrupt, post_pause: 2s, loading_screen: on}
layout: {y_down: true}
placement: {direction: -x, padding: 12.5}
saves: {keep: 0}
guards: {bodies_last: off, save_flush: no, never_hold: on}
players: {speed: 4, sprint: 9, viewpoint: [0, -3, 2], look: 20, count: 1}
checks: {settle_limit: 1min, thrash: {loads: 5, within: 3s}, load_time: 8s})");
  EXPECT_THAT(file.world.flow, FieldsAre(std::nullopt, FlowSettings::OnTimeout::abort,
                                         FlowSettings::Overlap::interrupt, 2s, 0, true));
  EXPECT_THAT(file.layout, FieldsAre(true, false));
  EXPECT_THAT(file.world.placement, FieldsAre(PlacementSettings::Direction::minus_x, 12.5));
  EXPECT_EQ(file.world.saves.keep, 0);
  const Guards& guards = file.world.guards;
  EXPECT_TRUE(!guards.bodies_last && !guards.save_flush && guards.never_hold && guards.hold_ground);
  EXPECT_THAT(file.players, FieldsAre(4, 9, Point{0, -3, 2}, 20, 1));
  EXPECT_THAT(file.checks, FieldsAre(1min, 5, 3s, 8s));
}

TEST(Settings, TheSettleLimitHasThreePlaces) {
  EXPECT_EQ(world_with("settle_limit: 5s").checks.settle_limit, 5s);
  EXPECT_EQ(world_with("flow: {settle_limit: 6s}").checks.settle_limit, 6s);
  EXPECT_EQ(world_set("checks: {settle_limit: 6s}", {"settle_limit=7s"}).checks.settle_limit, 7s);
}

TEST(Settings, MistakesAreRefused) {
  expect_refusals(world_with, {{"settle_limit: 5s\nflow: {settle_limit: 6s}", "given in two places"},
                               {"flow: {timeout: }", "found no value"},
                               {"flow: {timeout: 0s}", "less than"},
                               {"placement: {direction: up}", "choose from: +x, -x, +y, -y"},
                               {"guards: {body_last: off}", "did you mean 'bodies_last'?"},
                               {"players: {speed: 0}", "from 0.001"},
                               {"players: {speed: 5, sprint: 4}", "cannot be less than `speed`"},
                               {"players: {count: 0}", "from 1 to 1024"},
                               {"saves: {keep: -1}", "from 0 to 100"}});
}

}  // namespace
}  // namespace levelsim
