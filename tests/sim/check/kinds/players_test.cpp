// What must survive for a player: its place, its values and its life.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Playing : public WrittenRun {
 protected:
  void SetUp() override { begin(); }
  void begin() {
    bring_up(0s, {hall, cave, yard});
    at(0s, {join(p1, 150), ev::PlayerStateSet{p1, coins, five}});
  }
  void save(Duration time) {
    at(time, {ev::Requested{first, RequestKind::save, {}, slot}, ev::Answered{first, Outcome::done}});
  }
  void restore(Duration time, std::initializer_list<Happening> effects = {}) {
    at(time, {ev::Requested{second, RequestKind::restore, {}, slot}, ev::SaveRestored{second}});
    at(time, effects);
    at(time, {ev::Answered{second, Outcome::done}});
  }
  ev::Arriving carry(double x) const { return {p1, Arrival::carried, open_world, {x, 10}}; }
  ev::Arrived land(double x) const { return {p1, open_world, {x, 10}}; }
  // The player is back at `x` with a restore, perhaps walks, and is killed.
  void die_after_restore(Duration time, double x, Duration lives, double walks_to) {
    restore(time);
    at(time, {land(x)});
    if (walks_to != x) at(time, {ev::Acted{Action::walk, p1}, walk(p1, x, walks_to, time + lives)});
    at(time + lives, {ev::Killed{p1, door}, ev::Died{p1}});
  }

  const Name coins = names.intern("coins"), five = names.intern("5"), six = names.intern("6"),
             slot = names.intern("a");
};

TEST_F(Playing, AJoinMustNotMoveOthers) {
  at(1s, {ev::Arriving{p2, Arrival::join, open_world, {50, 10}}, carry(50)});
  at(2s, {join(p2, 50), land(50)});
  EXPECT_THAT(end(3s), ElementsAre("lost_state p1"));
  EXPECT_THAT(finding(FindingKind::lost_state).message,
              HasSubstr("from (150, 10) to (50, 10) when p2 joined"));
}

TEST_F(Playing, AGameMayMoveAPlayerAndChangeItsValuesAtOtherTimes) {
  at(1s, {ev::Arriving{p2, Arrival::join, open_world, {50, 10}}, join(p2, 50)});
  at(2s, {carry(50), land(50), ev::PlayerStateApplied{p1, coins, six}});
  EXPECT_THAT(end(3s), IsEmpty());
}

TEST_F(Playing, ValuesMustBeBackWhenATransitionEnds) {
  for (const Name given_back : {five, six}) {
    at(1s, {ev::PhaseBegan{Phase::transition_main}, ev::PlayerStateApplied{p1, coins, {}}});
    at(2s, {ev::PlayerStateApplied{p1, coins, given_back}, ev::PhaseBegan{Phase::ready}});
    EXPECT_EQ(end(3s).size(), given_back == five ? 0U : 1U);
    begin();
  }
  EXPECT_THAT(finding(FindingKind::lost_state).message, HasSubstr("coins of p1 is '6' but should be '5'"));
}

TEST_F(Playing, ATransitionMustTakeEveryone) {
  at(1s, {ev::Requested{first, RequestKind::transition, two}, ev::Entered{two},
          ev::Answered{first, Outcome::done}});
  EXPECT_THAT(end(3s), ElementsAre("lost_state p1"));
  EXPECT_THAT(finding(FindingKind::lost_state).message, HasSubstr("p1 was left behind"));
}

TEST_F(Playing, ARestoreMustGiveTheSavedValues) {
  save(1s);
  at(2s, {ev::PlayerStateSet{p1, coins, six}});
  restore(3s, {ev::PlayerStateApplied{p1, coins, five}});
  EXPECT_THAT(end(4s), IsEmpty());

  begin();
  save(1s);
  at(2s, {ev::PlayerStateSet{p1, coins, six}});
  restore(3s);
  EXPECT_THAT(end(4s), ElementsAre("lost_state p1"));
}

TEST_F(Playing, ARestoreThatMovesAPlayerMustMoveItToTheSavedScene) {
  for (const double x : {110, 50}) {
    save(1s);
    restore(3s, {carry(x), land(x)});
    EXPECT_EQ(end(4s).size(), x == 110 ? 0U : 1U);
    begin();
  }
}

TEST_F(Playing, ADeathAtEveryRestoreIsALoop) {
  for (const Duration time : {10s, 20s, 30s}) die_after_restore(time, 150, 1s, 150);
  EXPECT_THAT(end(40s), ElementsAre("death_loop p1"));
}

TEST_F(Playing, SoIsOneThatComesAfterTheSameTimeWhereverThePlayerGoes) {
  for (int i = 1; i <= 5; ++i) die_after_restore(i * 10s, 150, 1s, 150 + i);
  EXPECT_THAT(end(60s), ElementsAre("death_loop p1"));
}

TEST_F(Playing, WalkingIntoTheSameHazardIsNoLoop) {
  for (int i = 1; i <= 9; ++i) die_after_restore(i * 10s, 150, 1s, 160);
  EXPECT_THAT(end(100s), IsEmpty());
}

TEST_F(Playing, NorIsAHazardThatStrikesAnIdlePlayerAtAnyTime) {
  for (int i = 1; i <= 4; ++i) die_after_restore(i * 10s, 150, i * 1s, 150);
  EXPECT_THAT(end(50s), IsEmpty());
}

TEST_F(Playing, SurvivingOneRestoreEndsTheCount) {
  for (const Duration time : {10s, 20s}) die_after_restore(time, 150, 1s, 150);
  restore(25s);
  at(25s, {land(150)});
  die_after_restore(30s, 150, 1s, 150);
  EXPECT_THAT(end(40s), IsEmpty());
}

}  // namespace
}  // namespace levelsim
