// soft_lock, timeout and wait_cycle.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Waiting : public WrittenRun {
 protected:
  static constexpr Phase pre = Phase::restart_pre;

  void open_door_and_camera() {
    at(10300ms, {ev::PhaseBegan{pre}, ev::WaitOpened{camera, pre}, ev::WaitOpened{door, pre}});
  }
  void open_door() {
    open_door_and_camera();
    at(11300ms, {ev::WaitClosed{camera, pre, WaitEnd::reported}});
  }
  const std::string& lock() const { return finding(FindingKind::soft_lock).message; }
};

TEST_F(Waiting, AHandlerThatReturnsWithoutReportingIsNamedAndNobodyElse) {
  open_door();
  at(12s, {ev::HandlerEnded{door, pre, false}, ev::Blocked{scenario, Awaited::ready}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door"));
  EXPECT_EQ(lock(),
            "soft lock in restart.pre at 10.3 s: waiting for door, whose handler returned without reporting; "
            "camera reported after 1 s; stuck: nothing pending can end it");
}

TEST_F(Waiting, EachWayOfNotReportingHasItsOwnReason) {
  const struct {
    Happening what;
    const char *found, *reason;
  } cases[] = {
      {ev::HandlerEnded{door, pre, true}, "soft_lock door", "threw"},
      {ev::ParticipantLeft{door}, "soft_lock door", "destroyed"},
      {ev::Log{}, "soft_lock door", "still running"},
      {ev::FaultInjected{Fault::silent, door}, "soft_lock door injected", "silenced"},
      {ev::FaultInjected{Fault::silent, camera}, "soft_lock door", "still running"},
      {ev::Paused{p1}, "soft_lock door", "game time while p1 holds a pause"},
      {ev::Blocked{door, Awaited::scene, names.intern("cave")}, "soft_lock door", "cave, which nobody needs"},
      {ev::Blocked{door, Awaited::condition, names.intern("a.lua:3")}, "soft_lock door",
       "condition at a.lua:3"},
  };
  for (const auto& [what, found, reason] : cases) {
    open_door();
    at(12s, {what});
    EXPECT_THAT(end(12s, Ending::stuck), ElementsAre(found));
    EXPECT_THAT(lock(), HasSubstr(reason));
  }
}

TEST_F(Waiting, ASlowReportIsNoFinding) {
  open_door();
  at(100s, {ev::WaitClosed{door, pre, WaitEnd::reported}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(100s), IsEmpty());
}

TEST_F(Waiting, AWaitForAnotherOpenWaitIsNoRootCause) {
  open_door_and_camera();
  at(11s, {ev::Blocked{camera, Awaited::participant, door}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door"));
}

TEST_F(Waiting, SlowIsToldFromCycling) {
  open_door();
  EXPECT_THAT(end(11min, Ending::outlasted), ElementsAre("soft_lock door"));
  EXPECT_THAT(lock(), HasSubstr("slow: it outlasted settle_limit (10 min)"));

  for (const Duration time : {1min, 2min, 3min}) at(time, {ev::LoadRequested{cave}, ev::Unloaded{cave}});
  EXPECT_THAT(end(11min, Ending::outlasted), ElementsAre("soft_lock cave"));
  EXPECT_THAT(lock(), HasSubstr("cycling"));
}

TEST_F(Waiting, StreamingNamesTheSceneThatFailed) {
  at(1s, {ev::PhaseBegan{Phase::transition_pre}, ev::WaitOpened{streaming, Phase::transition_pre},
          need(cave, p1), ev::LoadRequested{cave}, ev::FaultInjected{Fault::read_error, {}, cave}});
  at(2s, {ev::LoadFailed{cave}});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock streaming injected"));
  EXPECT_THAT(lock(), HasSubstr("waits for scene cave, which failed to load"));
}

TEST_F(Waiting, WithNoOpenWaitTheNextBestSuspectIsNamed) {
  const ev::Blocked blocked{scenario, Awaited::condition, names.intern("a.lua:9")};
  at(1s, {blocked, ev::Arriving{p1, Arrival::join, open_world, {150, 10}}, need(yard, p2), need(cave, p1)});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock cave"));
  EXPECT_THAT(lock(), HasSubstr("arrival of p1"));

  at(1s, {blocked, ev::PhaseBegan{pre}});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock restart.pre"));

  at(1s, {blocked});
  at(10min, {need(cave, p1), ev::LoadRequested{cave}});
  EXPECT_THAT(end(601s, Ending::outlasted), ElementsAre("soft_lock scenario"));
  EXPECT_THAT(lock(), HasSubstr("a.lua:9"));
}

TEST_F(Waiting, ASettledWorldMustHaveWhatItNeedsUnlessTheLoadWasAbandoned) {
  at(1s, {need(cave, p1), ev::LoadRequested{cave}, ev::Loaded{cave}});
  EXPECT_THAT(end(2s), ElementsAre("soft_lock cave"));

  at(1s, {need(cave, p1, Want::loaded), ev::LoadRequested{cave}, ev::Loaded{cave}});
  at(1s, {need(yard, p1), ev::LoadRequested{yard}, ev::LoadFailed{yard}, ev::LoadAbandoned{yard}});
  EXPECT_THAT(end(2s), IsEmpty());
}

TEST_F(Waiting, ATimeoutNamesWhoWasAwaited) {
  open_door();
  at(15300ms, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(16s), ElementsAre("timeout door"));
  EXPECT_THAT(finding(FindingKind::timeout).message, HasSubstr("gave up after 5 s on door"));
}

TEST_F(Waiting, ATimeoutThatCopesWithAFaultIsAPassEvenForThoseWhoWaitedOnTheVictim) {
  open_door_and_camera();
  at(10300ms, {ev::FaultInjected{Fault::silent, door}, ev::Blocked{camera, Awaited::participant, door}});
  at(15s, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::Unblocked{camera, Awaited::participant, door},
           ev::WaitClosed{camera, pre, WaitEnd::timeout}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(16s), IsEmpty());
}

TEST_F(Waiting, AFaultExcusesNoLaterPhase) {
  open_door();
  at(12s, {ev::FaultInjected{Fault::silent, door}, ev::WaitClosed{door, pre, WaitEnd::timeout}});
  at(12s, {ev::PhaseBegan{Phase::restart_main}, ev::WaitOpened{door, Phase::restart_main}});
  at(17s, {ev::WaitClosed{door, Phase::restart_main, WaitEnd::timeout}});
  EXPECT_THAT(end(17s), ElementsAre("timeout door"));
}

TEST_F(Waiting, AnInjectedDestructionMayLandInALaterPhase) {
  at(1s, {ev::PhaseBegan{Phase::restart_notice}, ev::FaultInjected{Fault::destroyed, door}});
  open_door();
  at(12s, {ev::ParticipantLeft{door}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door injected"));
}

TEST_F(Waiting, StreamingIsExcusedByAStalledDisk) {
  for (const Fault fault : {Fault::disk_stall, Fault::fast_disk}) {
    at(1s, {ev::LoadRequested{yard}, ev::FaultInjected{fault, {}, yard}});
    at(2s, {ev::PhaseBegan{pre}, ev::WaitOpened{streaming, pre}});
    at(7s, {ev::WaitClosed{streaming, pre, WaitEnd::timeout}, ev::LoadCancelled{yard}});
    EXPECT_EQ(end(7s).size(), fault == Fault::disk_stall ? 0U : 1U);
  }
}

TEST_F(Waiting, APowerCutEndsEveryWaitAndNeed) {
  bring_up(1s, {hall});
  open_door();
  at(12s, {need(cave, p1), ev::PowerCut{}, ev::PhaseBegan{Phase::boot}});
  bring_up(13s, {hall});
  at(13s, {ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(14s), IsEmpty());
}

TEST_F(Waiting, ACycleIsPrintedIfItOutlastsTheRunOrNeedsATimeout) {
  open_door();
  at(12s, {ev::Blocked{door, Awaited::ready}, ev::Blocked{scenario, Awaited::ready}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door", "wait_cycle door"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message, HasSubstr(": restart.pre -> door -> restart.pre,"));

  open_door_and_camera();
  at(12s, {ev::Blocked{door, Awaited::participant, camera}, ev::Blocked{camera, Awaited::participant, door}});
  at(15s, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::WaitClosed{camera, pre, WaitEnd::timeout}});
  EXPECT_THAT(end(16s), UnorderedElementsAre("timeout door", "timeout camera", "wait_cycle camera"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message, HasSubstr("camera -> door -> camera"));
}

TEST_F(Waiting, ACycleMayRunThroughAPause) {
  at(1s, {ev::Paused{scenario}, ev::Blocked{scenario, Awaited::ready}});
  open_door();
  at(12s, {ev::Blocked{door, Awaited::game_time}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door", "wait_cycle door"));
  EXPECT_THAT(finding(FindingKind::wait_cycle).message,
              HasSubstr("restart.pre -> door -> scenario -> restart.pre"));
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
  EXPECT_THAT(finding(FindingKind::wait_cycle).message, HasSubstr("art -> two_main -> streaming -> art"));
}

TEST_F(Waiting, ASecondTaskMakesNoCycle) {
  open_door();
  at(12s, {ev::Blocked{door, Awaited::ready}});
  at(13s, {ev::WaitClosed{door, pre, WaitEnd::reported}, ev::PhaseBegan{Phase::restart_main},
           ev::WaitOpened{door, Phase::restart_main}});
  EXPECT_THAT(end(14s, Ending::stuck), ElementsAre("soft_lock door"));
}

class LongWaits : public WrittenRun {
 protected:
  LongWaits() { file.checks.settle_limit = 30s; }
};

TEST_F(LongWaits, ATicketPastTheLimitIsALockEvenIfItCloses) {
  for (const Duration end_of_wait : {31s, 32s}) {
    at(1s, {ev::PhaseBegan{Phase::restart_pre}, ev::WaitOpened{door, Phase::restart_pre}});
    at(end_of_wait,
       {ev::WaitClosed{door, Phase::restart_pre, WaitEnd::reported}, ev::PhaseBegan{Phase::ready}});
    EXPECT_EQ(end(40s),
              end_of_wait == 31s ? std::vector<std::string>() : std::vector<std::string>{"soft_lock door"});
  }
}

TEST_F(LongWaits, SoAreAPhaseAnArrivalAndANeededScene) {
  at(1s, {ev::PhaseBegan{Phase::restart_pre}});
  at(40s, {ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(41s), ElementsAre("soft_lock restart.pre"));

  bring_up(0s, {hall});
  at(1s, {ev::Arriving{p1, Arrival::join, open_world, {50, 10}}});
  at(40s, {join(p1, 50)});
  EXPECT_THAT(end(41s), ElementsAre("soft_lock p1"));

  at(1s, {need(cave, p1), ev::LoadRequested{cave}});
  at(40s, {ev::Loaded{cave}, ev::Active{cave}});
  EXPECT_THAT(end(41s), ElementsAre("soft_lock cave"));
}

}  // namespace
}  // namespace levelsim
