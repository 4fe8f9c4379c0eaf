#include "sim/report/snapshot.h"

#include <gmock/gmock.h>

#include "tests/sim/report/recorded.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

class SnapshotTest : public Recorded {
 protected:
  std::vector<std::string> lines_at(Duration at) const {
    SnapshotTaker taker(*setup, Time(at));
    for (const Event& event : events) taker.on(event, names);
    return snapshot_lines(taker.take());
  }
};

TEST_F(SnapshotTest, HasWhatHoldsAtThatMomentAndNothingEarlierOrLater) {
  emit(0s, ev::PhaseBegan{Phase::ready});
  emit(0s, ev::Active{hall});
  emit(0s, ev::Memory{20_MB});
  emit(0s, ev::Needed{hall, p2, Holder::Kind::player, Want::active});
  emit(0s, ev::Paused{p2});
  emit(1s, ev::Resumed{p2});
  emit(1s, ev::Released{hall, p2, Holder::Kind::player});
  emit(1s, ev::Moved{p1, open_world, {0, 10}, {100, 10}, Time(11s)});
  emit(2s, ev::Needed{cave, p1, Holder::Kind::player, Want::active});
  emit(2s, ev::Needed{cave, door, Holder::Kind::script, Want::loaded});
  emit(2s, ev::LoadRequested{cave});
  emit(3s, ev::WaitOpened{door, Phase::restart_pre});
  emit(4s, ev::Paused{p1});
  emit(4s, ev::Logged{{}, {}, names.intern("hp 3")});
  const std::array<Cause, 1> base{{{{}, WorkKind::base, 0, 10ms}}};
  emit(7s, ev::Frames{Time(4s), 150, 10ms, 20ms, 0, base});
  emit(7s, ev::Active{cave});
  emit(7s, ev::WaitClosed{door, Phase::restart_pre, WaitEnd::reported});
  EXPECT_THAT(
      lines_at(5s),
      ElementsAre("State at 5.000 s", "  phase    ready, since 0.000 s",
                  "  scenes   hall: active, since 0.000 s; nobody holds it",
                  "           cave: loading, since 2.000 s; held by player p1, script door (loaded only)",
                  "  waits    door: awaited in restart.pre, since 3.000 s",
                  "  pauses   p1: holding a pause, since 4.000 s",
                  "  players  p1: at (40, 10) in hall, walking to (100, 10)", "  memory   20 MB",
                  "  frame    10 ms (budget 20 ms)", "           10 ms on the game's base cost",
                  "  log      hp 3 (at 4.000 s)"));
  EXPECT_EQ(lines_at(9s).front(), "State at 7.000 s, when the run ended, before 9.000 s");
}

TEST_F(SnapshotTest, TheTimeOfAStorysLineIncludesThatLine) {
  emit(4'083'333us, ev::Active{cave});
  emit(5s, ev::Unloaded{cave});
  EXPECT_THAT(lines_at(4083ms), testing::Contains("  scenes   cave: active, since 4.083 s"));
}

TEST_F(SnapshotTest, AMachineThatHasLeftIsNotReady) {
  const Name host = names.intern("host");
  emit(1s, ev::Connected{host}, p2);
  emit(2s, ev::Disconnected{host, Parting::left}, p2);
  emit(3s, ev::PhaseBegan{Phase::ready}, p2);
  emit(5s, ev::Connected{host}, p2);
  EXPECT_THAT(lines_at(4s),
              IsSupersetOf({"State at 4.000 s, on the host", "State at 4.000 s, on p2's machine",
                            "  network  has left the game (at 2.000 s)"}));
  EXPECT_THAT(lines_at(5s), testing::Contains("  phase    ready, since 3.000 s"));
}

TEST_F(SnapshotTest, KnowsARealGame) {
  emit(0s, ev::LevelAdded{.level = names.intern("hall"), .copy = 1, .main = true});
  emit(1s, ev::PlayerSeen{p1, 1, {300, 5}});
  emit(1s, ev::Counted{14, 0});
  emit(2s, ev::FileRequested{names.intern("cave"), {}, 3s});
  emit(2s, ev::Covered{names.intern("Black"), names.intern("travel.gd:9")});
  emit(3s, ev::Halted{true, false});
  emit(5s, ev::LevelRemoved{names.intern("hall"), 1});
  EXPECT_THAT(
      lines_at(4s),
      ElementsAre(
          "State at 4.000 s", "  level    hall", "  scenes   hall: active, since 0.000 s",
          "           cave: loading, since 2.000 s",
          "  waits    screen: covered by Black (travel.gd:9), since 2.000 s",
          "  pauses   game: paused, since 3.000 s", "  players  p1: at (300, 5)",
          "  memory   14 objects at the last count (1.000 s); bytes are not measured in a real game"));
}

}  // namespace
}  // namespace levelsim
