// Whether a request did what it asked, and what it took to do it.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Requesting : public WrittenRun {
 protected:
  static ev::Answered answer(RequestId request, Outcome outcome) { return {request, outcome}; }
  void begin_transition(Duration time, LevelId level) {
    at(time, {ev::Requested{first, RequestKind::transition, level}, answer(first, Outcome::started),
              ev::PhaseBegan{Phase::transition_pre}});
  }
  void begin_restart(Duration time) {
    at(time, {ev::Requested{first, RequestKind::restart}, answer(first, Outcome::started),
              ev::PhaseBegan{Phase::restart_main}});
  }
  void finish(Duration time, Outcome outcome = Outcome::done) {
    at(time, {answer(first, outcome), ev::PhaseBegan{Phase::ready}});
  }
  // The chest in the cave is opened, and the cave unloaded.
  void open_chest() {
    bring_up(0s, {cave});
    at(1s, {ev::StateSet{cave, chest, open}, ev::Released{cave, everyone, Holder::Kind::world},
            ev::Unloaded{cave}});
  }
  void return_to_cave(Duration time, bool is_open) {
    at(time, {ev::Needed{cave, everyone, Holder::Kind::world, Want::active}, ev::Loaded{cave}});
    if (is_open) at(time, {ev::StateApplied{cave, chest, open}});
    at(time, {ev::Active{cave}});
  }
  static ev::Frames long_frame(Duration start, Duration cost) { return {Time(start), 1, cost, cost}; }

  const Name chest = names.intern("chest"), open = names.intern("open");
};

TEST_F(Requesting, ATransitionThatEndsInAnotherLevelIsWrong) {
  begin_transition(1s, two);
  at(2s, {ev::Entered{one}});
  finish(3s);
  EXPECT_THAT(end(4s, Ending::settled), ElementsAre("wrong_level two"));
  EXPECT_THAT(finding(FindingKind::wrong_level).message,
              HasSubstr("answered as done, but the game is in one"));
}

TEST_F(Requesting, ATransitionMayGoByWayOfAnotherLevelOrBeAnsweredEarlyOrFail) {
  begin_transition(1s, two);
  at(2s, {ev::Entered{one}, answer(first, Outcome::done)});
  at(3s, {ev::Entered{two}, ev::PhaseBegan{Phase::ready}});
  begin_transition(4s, one);
  finish(5s, Outcome::failed);
  EXPECT_THAT(end(6s), IsEmpty());
}

TEST_F(Requesting, ARestartMustClearAnUnloadedScene) {
  open_chest();
  begin_restart(2s);
  finish(3s);
  return_to_cave(4s, true);
  EXPECT_THAT(end(5s), ElementsAre("dirty_restart cave"));
  EXPECT_THAT(finding(FindingKind::dirty_restart).message, HasSubstr("its chest is still 'open'"));
}

TEST_F(Requesting, ARestartNeedNotSayWhatItHasCleared) {
  for (const Duration back : {2500ms, 4000ms}) {
    open_chest();
    begin_restart(2s);
    if (back < 3s) return_to_cave(back, false);
    finish(3s);
    if (back > 3s) return_to_cave(back, false);
    EXPECT_THAT(end(5s), IsEmpty());
  }
}

TEST_F(Requesting, ARestartThatFailedMayHaveClearedNothing) {
  open_chest();
  begin_restart(2s);
  finish(3s, Outcome::failed);
  return_to_cave(4s, true);
  EXPECT_THAT(end(5s), IsEmpty());
}

TEST_F(Requesting, ARestartMustPutObjectsBack) {
  const ObjectId lamp = world.objects.add({"lamp", cave});
  at(1s, {ev::ObjectMoved{lamp, yard}});
  begin_restart(2s);
  finish(3s);
  EXPECT_THAT(end(4s), ElementsAre("dirty_restart lamp"));
}

TEST_F(Requesting, AWriteFromBeforeARestartIsStale) {
  bring_up(0s, {cave});
  at(1s, {ev::StateSet{cave, chest, open}});
  begin_restart(2s);
  at(2s, {ev::SceneReset{cave}});
  finish(3s);
  at(4s, {ev::StateApplied{cave, chest, open}});
  EXPECT_THAT(end(5s), ElementsAre("stale_work cave"));
}

TEST_F(Requesting, ASceneMayBeKeptForTheDeadButNotForThoseWhoLeft) {
  at(1s, {need(cave, p1), need(yard, p2), ev::Loaded{cave}, ev::Active{cave}, ev::Loaded{yard},
          ev::Active{yard}});
  at(2s, {ev::Died{p1}, ev::Left{p2}});
  EXPECT_THAT(end(3s), ElementsAre("stale_work yard"));
}

TEST_F(Requesting, FramesBehindALoadingScreenAreLoadTime) {
  const auto play = [&] {
    begin_transition(1s, two);
    at(1s, {long_frame(1s, 2s)});
    at(3s, {ev::Entered{two}});
    finish(3s);
    at(3s, {long_frame(3s, 500ms)});
    return end(5s);
  };
  EXPECT_THAT(play(), ElementsAre("hitch frame"));
  EXPECT_THAT(run_result.load_times, IsEmpty());

  world.flow.loading_screen = true;
  file.checks.load_time = 2500ms;
  EXPECT_THAT(play(), IsEmpty());
  EXPECT_EQ(run_result.load_times.at("two"), 2500ms);
  EXPECT_EQ(run_result.frames.over_budget, 0);

  file.checks.load_time = 2499ms;
  EXPECT_THAT(play(), ElementsAre("slow_load two"));
  EXPECT_THAT(finding(FindingKind::slow_load).message,
              HasSubstr("lasted 2.5 s, but checks.load_time allows 2.499 s"));
}

TEST_F(Requesting, AFrameAfterTheLoadingScreenIsAHitch) {
  world.flow.loading_screen = true;
  begin_transition(1s, two);
  at(2s, {ev::Entered{two}});
  finish(2s);
  at(2020ms, {long_frame(2020ms, 20001us)});
  EXPECT_THAT(end(5s), ElementsAre("hitch frame"));
  EXPECT_THAT(finding(FindingKind::hitch).message, HasSubstr("took 20.001 ms, over its budget of 20 ms"));
}

}  // namespace
}  // namespace levelsim
