#include "tests/sim/check/waiting_run.h"

namespace levelsim {
namespace {

TEST_F(Waiting, AHandlerThatReturnsWithoutReportingIsNamedAndNobodyElse) {
  open_door();
  at(12s, {ev::HandlerEnded{door, pre, false}, ev::Blocked{scenario, Awaited::ready}});
  EXPECT_THAT(end(12s, Ending::stuck), ElementsAre("soft_lock door"));
  EXPECT_EQ(lock(),
            "soft lock in restart.pre at 10.3 s: waiting for door, whose handler returned without reporting; "
            "camera reported after 1 s; the game is stuck, with nothing left that could end the wait");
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
      {ev::Blocked{door, Awaited::scene, names.intern("cave")}, "soft_lock door",
       "cave, which nothing has asked to load"},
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

TEST_F(Waiting, StreamingNamesTheSceneThatFailed) {
  at(1s, {ev::PhaseBegan{Phase::transition_pre}, ev::WaitOpened{streaming, Phase::transition_pre},
          need(cave, p1), ev::LoadRequested{cave}, ev::FaultInjected{Fault::read_error, {}, cave}});
  at(2s, {ev::LoadFailed{cave}});
  EXPECT_THAT(end(2s, Ending::stuck), ElementsAre("soft_lock streaming injected"));
  EXPECT_THAT(lock(), HasSubstr("waits for scene cave, whose load failed"));
}

}  // namespace
}  // namespace levelsim
