#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class LateScenes : public WrittenRun {
 protected:
  // p1 crosses into the cave at 6 s.
  void set_off() {
    bring_up(0s, {hall});
    at(1s, {join(p1, 50), walk(p1, 50, 150, 11s)});
    at(5s, {need(cave, p1), ev::LoadRequested{cave}});
  }
  void finish_cave(Duration time) { at(time, {ev::Loaded{cave}, ev::Active{cave}}); }
  const Finding& late() const { return finding(FindingKind::late_scene); }
};

TEST_F(LateScenes, TheFindingSaysHowLateAndHowFarToMoveTheTrigger) {
  world.volumes.add({.name = "mouth", .shape = Box::flat(90, 0, 200, 20), .scenes = {cave}});
  set_off();
  finish_cave(6500ms);
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
  EXPECT_EQ(late().message,
            "late scene at 6 s: p1 walked into cave, which was still loading 1 s after it was requested; it "
            "became active "
            "500 ms too late");
  EXPECT_EQ(late().advice, "Start loading cave 5 units sooner: widen the volume mouth.");
  EXPECT_EQ(late().remedy, (Remedy{Remedy::Kind::volume, "mouth", 5}));
  EXPECT_EQ(run_result.least_lead->time, -500ms);
}

TEST_F(LateScenes, TheAdviceForOwnCodeNamesNoTrigger) {
  world.volumes.add({.name = "mouth", .shape = Box::flat(90, 0, 200, 20), .scenes = {cave}});
  core.streaming = false;
  set_off();
  finish_cave(6500ms);
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
  EXPECT_EQ(late().advice, "Start loading cave 5 units sooner.");
  EXPECT_FALSE(late().remedy);
  EXPECT_EQ(late().amount, 500ms);
}

TEST_F(LateScenes, NoDistanceIsLongerThanTheWorld) {
  set_off();
  finish_cave(60s);
  EXPECT_THAT(end(61s), ElementsAre("late_scene cave"));
  EXPECT_THAT(late().advice, HasSubstr("no walk in this world is long enough"));
}

TEST_F(LateScenes, ASceneThatWasNeverRequestedSaysSoAndWhatElseWentOn) {
  const auto walk_in = [&](std::initializer_list<Happening> meanwhile) {
    bring_up(0s, {hall});
    at(1s, {join(p1, 50), walk(p1, 50, 150, 11s)});
    at(2s, meanwhile);
    EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
    return late().message + " " + late().advice;
  };
  EXPECT_THAT(walk_in({}), AllOf(HasSubstr("nothing had asked to load"), HasSubstr("Request cave")));
  EXPECT_THAT(walk_in({ev::LoadRequested{cave}, ev::LoadFailed{cave}}), HasSubstr("a read of it had failed"));
  file.platform.memory = 15_MB;
  EXPECT_THAT(walk_in({ev::Memory{10_MB, hall}}),
              AllOf(HasSubstr("nothing had asked to load; its 10 MB did not fit, with 10 MB of 15 MB in use"),
                    HasSubstr("Make room")));
}

TEST_F(LateScenes, AReadThatFailsUnderThePlayerIsNamedInPlaceOfTheTrigger) {
  set_off();
  at(7s, {ev::LoadFailed{cave}, ev::LoadAbandoned{cave}});
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
  EXPECT_THAT(late().message, HasSubstr("a read of it had failed"));
  EXPECT_THAT(late().advice, HasSubstr("streaming.retries"));

  set_off();
  at(7s, {ev::LoadFailed{cave}, ev::LoadRequested{cave}});
  finish_cave(9s);
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
  EXPECT_THAT(late().advice, HasSubstr("early enough to read it again"));
}

TEST_F(LateScenes, ActiveInTimeOrOnTheDotIsNotLate) {
  for (const Duration lead : {200ms, 0ms}) {
    set_off();
    finish_cave(6s - lead);
    EXPECT_THAT(end(12s), IsEmpty());
    EXPECT_EQ(run_result.least_lead->time, lead);
    EXPECT_EQ(run_result.least_lead->scene, cave);
  }
}

TEST_F(LateScenes, ANewLegReplacesWhatWasLeftOfTheLast) {
  set_off();
  at(5500ms, {walk(p1, 95, 95, 5500ms)});
  finish_cave(8s);
  EXPECT_THAT(end(12s), IsEmpty());
}

TEST_F(LateScenes, AVisitBetweenTwoEventsCounts) {
  bring_up(0s, {hall, yard});
  at(1s, {join(p1, 50), walk(p1, 50, 250, 1002ms)});
  EXPECT_THAT(end(2s), ElementsAre("late_scene cave"));
  EXPECT_THAT(late().message,
              HasSubstr("nothing had asked to load; it was still not active when the player left 1 ms"));
}

TEST_F(LateScenes, ArrivalsDoorsAndTeardownsCount) {
  bring_up(0s, {hall});
  at(1s, {join(p1, 50), join(p2, 250)});
  at(2s, {walk(p1, 150, 150, 2s)});
  at(3s, {walk(p1, 50, 50, 3s), ev::Inactive{hall}});
  at(4s, {ev::Active{hall}});
  EXPECT_THAT(end(5s), ElementsAre("late_scene yard", "late_scene cave", "late_scene hall"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("p2 arrived in yard"));
  EXPECT_THAT(run_result.findings[1].message, HasSubstr("through a door"));
  EXPECT_THAT(run_result.findings[2].message, HasSubstr("hall was torn down under p1"));
}

TEST_F(LateScenes, TheArrivingAndTheDeadStandNowhere) {
  set_off();
  at(5500ms, {ev::Died{p1}, ev::Arriving{p2, Arrival::join, open_world, {150, 10}}});
  finish_cave(8s);
  at(8s, {join(p2, 150)});
  EXPECT_THAT(end(12s), IsEmpty());
}

TEST_F(LateScenes, ALevelIsWhereItWasPlacedOrElseNowhere) {
  const SpaceId space = world.levels[two].space;
  at(1s, {ev::Joined{p1, space, {50, 10}}});
  at(2s, {ev::Placed{two, {0, 500}}});
  EXPECT_THAT(end(3s), IsEmpty());

  at(1s, {ev::Placed{two, {0, 500}}, ev::Joined{p1, space, {50, 510}}});
  EXPECT_THAT(end(3s), ElementsAre("late_scene two_main"));
}

TEST_F(LateScenes, AHeldSceneIsNamedAsTheCause) {
  world.guards.never_hold = false;
  set_off();
  at(5s, {ev::QueueHeld{yard, true}});
  finish_cave(7s);
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave"));
  EXPECT_THAT(late().message, HasSubstr("behind yard, which was held"));
  EXPECT_THAT(late().advice, HasSubstr("guards.never_hold"));
}

TEST_F(LateScenes, AStalledReadIsNamedAsTheCause) {
  set_off();
  at(5s, {ev::FaultInjected{Fault::disk_stall, {}, cave}});
  finish_cave(7s);
  EXPECT_THAT(end(12s), ElementsAre("late_scene cave injected"));
  EXPECT_THAT(late().message, HasSubstr("disk_stall"));
}

TEST_F(LateScenes, ASceneLostOnlyToInjectedErrorsIsNoFinding) {
  const ev::FaultInjected error{Fault::read_error, {}, cave};
  for (const bool both_injected : {true, false}) {
    set_off();
    if (both_injected) at(5s, {error});
    at(5500ms, {ev::LoadFailed{cave}, ev::LoadRequested{cave}, error});
    at(7s, {ev::LoadFailed{cave}, ev::LoadAbandoned{cave}});
    EXPECT_EQ(end(12s).empty(), both_injected);
  }
}

}  // namespace
}  // namespace levelsim
