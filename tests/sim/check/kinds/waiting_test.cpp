// soft_lock and timeout.

#include "tests/sim/check/waiting_run.h"

namespace levelsim {
namespace {

TEST_F(Waiting, ASlowReportIsNoFinding) {
  open_door();
  at(100s, {ev::WaitClosed{door, pre, WaitEnd::reported}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(100s), IsEmpty());
}

TEST_F(Waiting, SlowIsToldFromCycling) {
  open_door();
  EXPECT_THAT(end(11min, Ending::outlasted), ElementsAre("soft_lock door"));
  EXPECT_THAT(lock(), HasSubstr("longer than checks.settle_limit (10 min), with work still going on"));

  for (const Duration time : {1min, 2min, 3min}) at(time, {ev::LoadRequested{cave}, ev::Unloaded{cave}});
  EXPECT_THAT(end(11min, Ending::outlasted), ElementsAre("soft_lock cave"));
  EXPECT_THAT(lock(), HasSubstr("loaded and unloaded 3 times"));
}

TEST_F(Waiting, WithNoOpenWaitTheNextBestSuspectIsNamed) {
  const ev::Blocked blocked{scenario, Awaited::condition, names.intern("a.lua:9")};
  at(1s, {blocked, ev::Arriving{p1, Arrival::join, open_world, {150, 10}}, need(yard, p2), need(cave, p1)});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock cave"));
  EXPECT_THAT(lock(), HasSubstr("p1 cannot arrive at (150, 10)"));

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

TEST_F(Waiting, ATimeoutOnOneWhoHasReportedIsALostReport) {
  at(1s, {ev::PhaseBegan{Phase::restart_pre}, ev::WaitOpened{door, Phase::restart_pre},
          ev::WaitClosed{door, Phase::restart_pre, WaitEnd::reported}});
  at(31s, {ev::WaitClosed{door, Phase::restart_pre, WaitEnd::timeout}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(32s), ElementsAre("timeout door"));
  EXPECT_THAT(finding(FindingKind::timeout).advice, HasSubstr("on the wait list before you call it"));
}

TEST_F(Waiting, ATimeoutNamesWhoWasAwaited) {
  open_door();
  at(15300ms, {ev::WaitClosed{door, pre, WaitEnd::timeout}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(16s), ElementsAre("timeout door"));
  EXPECT_THAT(finding(FindingKind::timeout).message, HasSubstr("gave up after waiting 5 s for door"));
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
