// open_ticket, stale_report, overlap, lost_request and dirty_restart.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Flows : public WrittenRun {
 protected:
  static constexpr Phase pre = Phase::restart_pre, main = Phase::restart_main;

  void start(Duration time, RequestId request, LevelId level = {}) {
    at(time, {ev::Requested{request, level ? RequestKind::transition : RequestKind::restart, level},
              ev::Answered{request, Outcome::started}});
  }
  // The door's ticket for restart.pre is closed, and the camera's for restart.main is open.
  void reach_main(WaitEnd how, std::optional<Fault> fault = {}) {
    at(1s, {ev::PhaseBegan{pre}, ev::WaitOpened{door, pre}});
    if (fault) at(1s, {ev::FaultInjected{*fault, door}});
    at(2s, {ev::WaitClosed{door, pre, how}, ev::PhaseBegan{main}, ev::WaitOpened{camera, main}});
  }
  void play_level_two() {
    bring_up(0s, {two_main, art});
    at(0s, {ev::Placed{two}, ev::Entered{two}});
  }
};

TEST_F(Flows, APhaseMustNotEndWithATicketOpen) {
  reach_main(WaitEnd::reported);
  at(3s, {ev::ExtraReport{door, main, WaitEnd::reported, false}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(4s), ElementsAre("open_ticket camera"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("door reported twice"));

  reach_main(WaitEnd::reported);
  at(3s, {ev::WaitClosed{camera, main, WaitEnd::interrupted}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(4s), IsEmpty());
}

TEST_F(Flows, AStaleReportWarnsUnlessItHasAnExcuse) {
  const auto judged = [&](WaitEnd how, std::optional<Fault> fault) {
    reach_main(how, fault);
    at(3s, {ev::ExtraReport{door, pre, how, true}});
    at(4s, {ev::WaitClosed{camera, main, WaitEnd::reported}, ev::PhaseBegan{Phase::ready}});
    return end(5s);
  };
  EXPECT_THAT(judged(WaitEnd::reported, {}), ElementsAre("stale_report door warning"));
  EXPECT_THAT(judged(WaitEnd::reported, Fault::twice), IsEmpty());
  EXPECT_THAT(judged(WaitEnd::interrupted, {}), IsEmpty());
  EXPECT_THAT(judged(WaitEnd::timeout, {}), ElementsAre("timeout door"));
}

TEST_F(Flows, AStaleReportThatWasCountedIsAnErrorInPlaceOfTheOpenTicket) {
  for (const std::optional<Fault> fault : {std::optional<Fault>(), std::optional(Fault::twice)}) {
    reach_main(WaitEnd::reported, fault);
    at(3s, {ev::ExtraReport{door, pre, WaitEnd::reported, true}, ev::PhaseBegan{Phase::ready}});
    EXPECT_THAT(end(5s), ElementsAre(fault ? "stale_report door injected" : "stale_report door"));
    EXPECT_THAT(run_result.findings[0].message, HasSubstr("ended without waiting for camera"));
  }
}

TEST_F(Flows, AMiscountMakesTheSkippedReportStaleInTurn) {
  reach_main(WaitEnd::reported, Fault::twice);
  at(3s, {ev::ExtraReport{door, pre, WaitEnd::reported, true}, ev::PhaseBegan{Phase::restart_post},
          ev::WaitOpened{door, Phase::restart_post}});
  at(4s, {ev::WaitClosed{camera, main, WaitEnd::reported}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(5s), ElementsAre("stale_report door injected", "stale_report camera injected"));
}

TEST_F(Flows, OneTransitionOrRestartRunsAtATime) {
  start(1s, first, two);
  start(2s, second);
  at(3s, {ev::Entered{two}, ev::Answered{first, Outcome::done}, ev::Answered{second, Outcome::done}});
  EXPECT_THAT(end(4s), ElementsAre("overlap restart"));

  start(1s, first);
  at(2s, {ev::Answered{first, Outcome::interrupted}});
  start(2s, second, two);
  at(3s, {ev::Requested{third, RequestKind::save, {}, door}, ev::Answered{third, Outcome::started},
          ev::Answered{third, Outcome::done}, ev::Entered{two}, ev::Answered{second, Outcome::done}});
  EXPECT_THAT(end(4s), IsEmpty());
}

TEST_F(Flows, ResidentLevelsMayTouchButNotOverlap) {
  for (const double y : {20.0, 19.0}) {
    bring_up(0s, {one_main, two_main});
    at(1s, {ev::PhaseBegan{Phase::transition_pre}, ev::Placed{one}, ev::Placed{two, {0, y}}});
    at(2s, {ev::PhaseBegan{Phase::ready}, ev::LevelSignalled{one, LevelSignal::unloaded}});
    EXPECT_EQ(end(3s), std::vector<std::string>(y == 20 ? 0 : 1, "overlap two"));
  }
}

TEST_F(Flows, AReadyWorldHasOneLevelUnlessAGuardCutTheTransitionShort) {
  for (const Outcome outcome : {Outcome::done, Outcome::failed}) {
    start(1s, first, two);
    at(1s, {ev::PhaseBegan{Phase::transition_pre}, ev::Placed{one}, ev::Placed{two, {0, 500}}});
    at(2s, {ev::Entered{two}, ev::Answered{first, outcome}, ev::PhaseBegan{Phase::ready}});
    at(3s, {ev::LevelSignalled{one, LevelSignal::unloaded}});
    EXPECT_EQ(end(4s), std::vector<std::string>(outcome == Outcome::done ? 1 : 0, "overlap two"));
  }
}

TEST_F(Flows, EveryRequestNeedsAFinalAnswer) {
  at(1s, {ev::Requested{first, RequestKind::restart}, ev::Requested{second, RequestKind::transition, two},
          ev::Requested{third, RequestKind::save, {}, names.intern("quick")},
          ev::Answered{first, Outcome::refused}, ev::Answered{second, Outcome::queued}});
  EXPECT_THAT(end(2s), ElementsAre("lost_request two", "lost_request quick"));
  EXPECT_THAT(run_result.findings[0].message,
              HasSubstr("the transition to two was queued and never finished"));
}

TEST_F(Flows, ARequestBehindALockOrAPowerCutIsNotLost) {
  start(1s, first);
  reach_main(WaitEnd::reported);
  EXPECT_THAT(end(3s, Ending::stuck), ElementsAre("soft_lock camera"));

  start(1s, first);
  at(2s, {ev::PowerCut{}, ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(3s), IsEmpty());
}

TEST_F(Flows, AParticipantMustComeBackAsItWasWhenLastFresh) {
  const Name shut = names.intern("shut"), open = names.intern("open");
  at(1s, {ev::Sampled{door, shut, true}, ev::Sampled{camera, shut, true}, ev::Sampled{camera, open, true}});
  at(2s, {ev::Sampled{door, open, false}, ev::Sampled{camera, open, false}, ev::Sampled{p1, open, false}});
  EXPECT_THAT(end(3s), ElementsAre("dirty_restart door"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("'open' after the restart, but 'shut'"));
}

TEST_F(Flows, ARestartPutsEveryPlayerBack) {
  const SpaceId space = world.levels[two].space;
  play_level_two();
  at(0s, {ev::Joined{p1, space, {10, 10}}, ev::Joined{p2, space, {10, 10}}});
  start(1s, first);
  at(2s, {ev::SceneReset{two_main}, ev::SceneReset{art}, ev::Arrived{p1, space, {50, 10}},
          ev::Answered{first, Outcome::done}});
  EXPECT_THAT(end(3s), ElementsAre("dirty_restart p2"));
}

TEST_F(Flows, ARestartResetsEverySceneOfItsLevelInPlace) {
  const auto judged = [&](std::initializer_list<Happening> events, Outcome outcome = Outcome::done) {
    play_level_two();
    start(1s, first);
    at(2s, {ev::SceneReset{two_main}});
    at(2s, events);
    at(3s, {ev::Answered{first, outcome}, ev::Active{art}});
    const std::vector<std::string> found = end(4s);
    return found == std::vector<std::string>{"dirty_restart art"} ? run_result.findings[0].message
                                                                  : testing::PrintToString(found);
  };
  EXPECT_EQ(judged({ev::SceneReset{art}}), "{}");
  EXPECT_EQ(judged({}, Outcome::interrupted), "{}");
  EXPECT_THAT(judged({}), HasSubstr("was not reset"));
  EXPECT_THAT(judged({ev::SceneReset{art}, ev::Inactive{art}}), HasSubstr("is not active"));
  EXPECT_THAT(judged({ev::Unloaded{art}, ev::LoadRequested{art}, ev::Active{art}}),
              HasSubstr("read from disk"));
}

}  // namespace
}  // namespace levelsim
