// Each test drives one system into a state that it must never be in, and expects its validator to say so.

#include <gmock/gmock.h>

#include "instant_host.h"
#include "streaming/streamer.h"
#include "systems.h"

namespace levelsim::core {
namespace {

using testing::HasSubstr;

World world_with_a_level() {
  World world = row_of_rooms(3);
  world.flow.reset_per_frame = 100;
  world.levels.add({.name = "tower", .space = open_world, .scene = SceneId(2)});
  return world;
}

class Validators : public testing::Test, public Streaming::Listener {
 protected:
  double distance_to(SceneId /*scene*/) const override { return 0; }
  static std::string text(Violation violation) { return std::string(violation); }

  const World world = world_with_a_level();
  const Atlas atlas{world};
  const Tick tick{};
  Commands commands;
  TickContext context{tick, commands};
  Systems systems{atlas, std::make_unique<Streamer>(world, *this), PlayerTracker::Follows::all_triggers};
};

TEST_F(Validators, SeeMoreSwitchedOnThanASceneHas) {
  systems.streaming.need(world.start, {}, Want::active, false, context);
  systems.streaming.update(context);
  EXPECT_EQ(systems.streaming.validate(), "");
  systems.streaming.hear(in::WorkDone{world.start, Step::activate, {101}}, context);
  systems.streaming.update(context);
  EXPECT_THAT(text(systems.streaming.validate()), HasSubstr("than a scene has"));
}

TEST_F(Validators, SeeThatAPlayersNeedIsLost) {
  systems.tracker.on(in::PlayerArriving{PlayerId(0), {open_world, {10, 10}}, Arrival::join}, context);
  systems.tracker.update(context);
  EXPECT_EQ(systems.tracker.validate(), "");
  systems.streaming.need(world.start, {Holder::Kind::player, 0}, Want::none, false, context);
  EXPECT_THAT(text(systems.tracker.validate()), HasSubstr("lost a player's need"));
}

TEST_F(Validators, SeeAWaitInAPhaseThatHasNone) {
  systems.phases.announce(Phase::ready, context);
  EXPECT_EQ(systems.phases.validate(), "");
  systems.phases.open_streaming_wait(context);
  EXPECT_THAT(text(systems.phases.validate()), HasSubstr("without a wait list"));
}

TEST_F(Validators, SeeALevelThatHasLetGoOfItsScene) {
  systems.levels.bring(LevelId(0), context);
  EXPECT_EQ(systems.levels.validate(), "");
  systems.streaming.need(SceneId(2), {Holder::Kind::level, 0}, Want::none, false, context);
  EXPECT_THAT(text(systems.levels.validate()), HasSubstr("main scene"));
}

TEST_F(Validators, SeeAResetOrAPhaseThatNoRequestAccountsFor) {
  const TransitionManager flow(atlas, systems.actions, systems.phases, systems.levels, systems.streaming,
                               systems.tracker, systems.persistence);
  EXPECT_EQ(flow.validate(), "");
  for (const SceneId scene : world.scenes.ids()) systems.persistence.scene_opens(scene, context);
  systems.persistence.begin_reset({SceneId(0), SceneId(1)}, context);
  EXPECT_THAT(text(flow.validate()), HasSubstr("left to reset"));
  systems.phases.announce(Phase::transition_main, context);
  EXPECT_THAT(text(flow.validate()), HasSubstr("running request"));
}

}  // namespace
}  // namespace levelsim::core
