#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class TwoMachines : public WrittenRun {
 protected:
  void on_client(Duration time, const Happening& what) { say({Time(time), time / 20ms, p2, what}); }
};

TEST_F(TwoMachines, AnotherMachinesEventsDoNotMixWithOurs) {
  bring_up(0s, {hall});
  say({Time(1s), 50, p2, ev::LoadRequested{hall}});
  EXPECT_THAT(end(2s), IsEmpty());
}

TEST_F(TwoMachines, AClientsFindingNamesItsMachine) {
  bring_up(0s, {hall});
  on_client(1s, ev::LoadRequested{cave});
  on_client(2s, ev::LoadRequested{cave});
  EXPECT_THAT(end(3s), ElementsAre("duplicate cave"));
  EXPECT_EQ(finding(FindingKind::duplicate).peer, "p2");
  EXPECT_THAT(finding(FindingKind::duplicate).message, testing::StartsWith("on p2's machine: "));
}

}  // namespace
}  // namespace levelsim
