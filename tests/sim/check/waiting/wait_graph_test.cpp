#include "tests/sim/check/waiting_run.h"

namespace levelsim {
namespace {

TEST_F(Waiting, AWaitForAnotherOpenWaitIsNoRootCause) {
  open_door_and_camera();
  at(11s, {ev::Blocked{camera, Awaited::participant, door}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door"));
}

TEST_F(Waiting, ATimeoutThatCopesWithAFaultIsAPassEvenForThoseWhoWaitedOnTheVictim) {
  open_door_and_camera();
  at(10300ms, {ev::FaultInjected{Fault::silent, door}, ev::Blocked{camera, Awaited::participant, door}});
  at(15s, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::Unblocked{camera, Awaited::participant, door},
           ev::WaitClosed{camera, pre, WaitEnd::timeout}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(16s), IsEmpty());
}

TEST_F(Waiting, ACycleIsPrintedIfItOutlastsTheRunOrNeedsATimeout) {
  open_door();
  at(12s, {ev::Blocked{door, Awaited::ready}, ev::Blocked{scenario, Awaited::ready}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door", "wait_cycle door"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message,
              HasSubstr(": restart.pre waits for door, which waits for restart.pre,"));

  open_door_and_camera();
  at(12s, {ev::Blocked{door, Awaited::participant, camera}, ev::Blocked{camera, Awaited::participant, door}});
  at(15s, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::WaitClosed{camera, pre, WaitEnd::timeout}});
  EXPECT_THAT(end(16s), UnorderedElementsAre("timeout door", "timeout camera", "wait_cycle camera"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message,
              HasSubstr("camera waits for door, which waits for camera"));
}

TEST_F(Waiting, ACycleMayRunThroughAPause) {
  at(1s, {ev::Paused{scenario}, ev::Blocked{scenario, Awaited::ready}});
  open_door();
  at(12s, {ev::Blocked{door, Awaited::game_time}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door", "wait_cycle door"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message,
              HasSubstr("restart.pre waits for door, which waits for scenario, which waits for restart.pre"));
}

TEST_F(Waiting, ACycleMayRunThroughAHeldScene) {
  const Name level = names.intern("two");
  at(1s, {ev::PhaseBegan{Phase::transition_pre}, ev::WaitOpened{streaming, Phase::transition_pre}});
  for (const SceneId scene : {two_main, art}) {
    at(1s, {ev::Needed{scene, level, Holder::Kind::level, Want::loaded}, ev::LoadRequested{scene}});
  }
  at(2s, {ev::Loaded{two_main}, ev::QueueHeld{two_main, true}});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock streaming", "wait_cycle art"));
  EXPECT_THAT(lock(), HasSubstr("art, which is queued behind the held scene two_main"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message,
              HasSubstr("art waits for two_main, which waits for streaming, which waits for art"));
}

TEST_F(Waiting, ASecondTaskMakesNoCycle) {
  open_door();
  at(12s, {ev::Blocked{door, Awaited::ready}});
  at(13s, {ev::WaitClosed{door, pre, WaitEnd::reported}, ev::PhaseBegan{Phase::restart_main},
           ev::WaitOpened{door, Phase::restart_main}});
  EXPECT_THAT(end(14s, Ending::stuck), ElementsAre("soft_lock door"));
}

}  // namespace
}  // namespace levelsim
