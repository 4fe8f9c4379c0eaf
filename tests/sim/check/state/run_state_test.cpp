// How long the run's state remembers a fault, a wait and a need.

#include "tests/sim/check/waiting_run.h"

namespace levelsim {
namespace {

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

}  // namespace
}  // namespace levelsim
