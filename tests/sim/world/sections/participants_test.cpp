#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(DeclaredParticipants, APhaseTakesADurationOrARange) {
  const WorldFile file =
      world_set("participants: {fade: {phases: {boot: 1s, transition.pre: 2s}, scene: cave, tags: ui}}",
                {"participants.fade.phases.transition.pre=[10ms, 20ms]"});
  const DeclaredParticipant& fade = file.participants.at(0);
  EXPECT_THAT(*fade.phases[Phase::boot], testing::FieldsAre(1s, 1s));
  EXPECT_THAT(*fade.phases[Phase::transition_pre], testing::FieldsAre(10ms, 20ms));
  EXPECT_FALSE(fade.phases[Phase::restart_main]);
  EXPECT_EQ(fade.owner, cave);
  EXPECT_THAT(fade.tags, ElementsAre("ui"));
}

TEST(DeclaredParticipants, MistakesAreRefused) {
  expect_refusals(world_with,
                  {{"participants: {a: {phases: {restart.mian: 1s}}}", "did you mean 'restart.main'?"},
                   {"participants: {a: {phases: {ready: 1s}}}", "unknown key 'ready'"},
                   {"participants: {a: {phases: {boot: [2s, 1s]}}}", "the shorter duration first"},
                   {"participants: {a: {phases: {boot: [2s]}}}", "two durations"},
                   {"participants: {a: {phases: {}}}", "name a phase"},
                   {"participants: {a: {phases: {boot: 1s}, scene: cove}}", "did you mean 'cave'?"},
                   {"participants: {host: {phases: {boot: 1s}}}", "uses the name 'host' itself"}});
}

}  // namespace
}  // namespace levelsim
