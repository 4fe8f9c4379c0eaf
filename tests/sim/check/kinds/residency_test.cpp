// thrash, leak, duplicate, unloaded_in_use, no_ground and out_of_memory.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Residency : public WrittenRun {
 protected:
  void visit_cave(Duration time) {
    at(time, {need(cave, p1), ev::LoadRequested{cave}, ev::Loaded{cave}});
    at(time + 500ms, {release(cave, p1), ev::UnloadRequested{cave}, ev::Unloaded{cave}});
  }
};

TEST_F(Residency, ThreeLoadsWithinTheWindowThrash) {
  for (const Duration time : {1s, 5s, 11s}) visit_cave(time);
  EXPECT_THAT(end(20s), ElementsAre("thrash cave warning"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("3 times in 10 s"));

  for (const Duration time : {1s, 5s, 12s, 16s}) visit_cave(time);
  EXPECT_THAT(end(20s), IsEmpty());
}

TEST_F(Residency, RetriesArrivalsAndTransitionsAreNoThrash) {
  visit_cave(1s);
  at(2s, {ev::LoadRequested{cave}, ev::LoadFailed{cave}, ev::LoadRequested{cave}, ev::LoadCancelled{cave}});
  at(3s, {ev::Arriving{p1, Arrival::teleport, open_world, {150, 10}}});
  visit_cave(3s);
  at(4s, {ev::Left{p1}, ev::PhaseBegan{Phase::transition_pre}});
  visit_cave(5s);
  EXPECT_THAT(end(6s), IsEmpty());
}

TEST_F(Residency, AResidentSceneWithNoHolderLeaksOnlyOnceSettled) {
  for (const Ending how : {Ending::settled, Ending::stuck}) {
    bring_up(0s, {hall});
    at(1s, {need(cave, p1), ev::LoadRequested{cave}, release(cave, p1), ev::Loaded{cave}});
    EXPECT_EQ(std::ranges::count(end(9s, how), "leak cave"), how == Ending::settled ? 1 : 0);
    EXPECT_EQ(run_result.findings.size(), 1U);
  }
}

TEST_F(Residency, ASecondCopyCountsEvenInFlight) {
  at(1s, {ev::LoadRequested{cave}});
  at(2s, {ev::LoadRequested{cave}, ev::LoadCancelled{cave}, ev::Loaded{cave}});
  EXPECT_THAT(end(3s), ElementsAre("duplicate cave", "leak cave"));
}

TEST_F(Residency, UnloadingOrCancellingUnderAHolderIsFound) {
  bring_up(0s, {hall});
  at(1s, {need(cave, p1), need(cave, p2), ev::LoadRequested{cave}});
  at(2s, {release(cave, p1), ev::LoadCancelled{cave}, ev::UnloadRequested{hall}});
  at(3s, {release(cave, p2)});
  EXPECT_THAT(end(4s), ElementsAre("unloaded_in_use cave", "unloaded_in_use hall"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("while needed by p2"));
}

TEST_F(Residency, TheReleaseMayComeLaterInTheSameFrame) {
  at(1s, {need(cave, p1), ev::LoadRequested{cave}});
  at(2s, {ev::LoadCancelled{cave}, release(cave, p1)});
  EXPECT_THAT(end(3s), IsEmpty());
}

TEST_F(Residency, BodiesNeedEveryColliderByTheEndOfTheFrame) {
  world.scenes[cave].counts = world.scenes[yard].counts = {.colliders = 300, .bodies = 9};
  at(1s, {ev::Bodies{yard, 9, 100}, ev::Bodies{yard, 9, 300}, ev::Bodies{cave, 3, 299}});
  at(2s, {ev::Bodies{yard, 0, 100}, ev::Bodies{cave, 9, 300}});
  EXPECT_THAT(end(3s), ElementsAre("no_ground cave"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("299 of its 300 colliders"));
}

TEST_F(Residency, PassingTheCeilingIsOneFindingThatNamesTheGarbage) {
  file.platform.memory = 40_MB;
  bring_up(0s, {hall, cave});
  at(1s, {ev::Memory{40_MB, hall}, ev::Memory{45_MB, cave}, ev::Memory{46_MB, yard}});
  EXPECT_THAT(end(2s), ElementsAre("out_of_memory cave"));
  EXPECT_EQ(run_result.findings[0].message,
            "out of memory at 1 s: with cave, 46 MB is in use, but the platform has 40 MB; loaded scenes "
            "take 20 MB (hall 10 MB and cave 10 MB), the needed scenes take 20 MB, and unused assets and "
            "other data take 26 MB");
  EXPECT_THAT(run_result.findings[0].advice, HasSubstr("streaming.sweep"));

  at(1s, {ev::Memory{45_MB, cave, 5_MB}});
  EXPECT_THAT(end(2s), ElementsAre("out_of_memory cave injected"));
}

TEST_F(Residency, NeededScenesMustFitWithSharedAssetsCountedOnce) {
  world.scenes[hall].assets = world.scenes[cave].assets = {world.assets.add({"rock", 5_MB, 5_MB})};
  for (const Bytes ceiling : {25_MB, 24_MB}) {
    file.platform.memory = ceiling;
    at(1s, {need(hall, p1), need(yard, p1), need(cave, p1), release(yard, p1)});
    at(2s, {release(hall, p1), release(cave, p1)});
    EXPECT_EQ(end(3s).size(), ceiling == 25_MB ? 0U : 1U);
  }
  EXPECT_THAT(finding(FindingKind::out_of_memory).message, HasSubstr("25 MB is needed at once"));
}

}  // namespace
}  // namespace levelsim
