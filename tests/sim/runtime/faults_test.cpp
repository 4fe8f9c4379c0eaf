#include "tests/sim/runtime/rehearsal.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Each fault strikes at every opportunity.
class Faults : public Rehearsal {
 protected:
  void inject(Fault fault) {
    options.faults = {};
    options.faults[fault] = Chance::of(1);
    playing_time = 20s;
  }

  // Returns how long the door was waited for. Left alone, it reports after a second.
  Duration restart_with(Fault fault) {
    inject(fault);
    rehearse([](Simulation& simulation) {
      add_door(simulation, 1s);
      simulation.requests().restart();
    });
    return last<ev::WaitClosed>() - last<ev::WaitOpened>();
  }

  // Returns how long the cave's read took. Left alone, it ends in the frame after 510 ms.
  Duration load_with(Fault fault) {
    inject(fault);
    rehearse([](Simulation& simulation) { simulation.scenes().need("test", cave, Want::active); });
    return last<ev::Loaded>() - last<ev::LoadRequested>();
  }
};

TEST_F(Faults, ASilentOrThrowingParticipantLocksOnlyAGameWithNoTimeout) {
  for (const Fault fault : {Fault::silent, Fault::throws}) {
    sets = {};
    restart_with(fault);
    ASSERT_THAT(findings(), ElementsAre("soft_lock door"));
    EXPECT_TRUE(run_result.findings[0].injected);
    EXPECT_THAT(run_result.findings[0].message, testing::HasSubstr(std::string(name_of(fault))));

    sets = {"flow.timeout=5s"};
    EXPECT_EQ(restart_with(fault), 5s);
    EXPECT_THAT(findings(), IsEmpty());
  }
}

TEST_F(Faults, AReportComesLateEarlyOrTwice) {
  EXPECT_GE(restart_with(Fault::late), 2s);
  EXPECT_EQ(restart_with(Fault::early), 0s);
  EXPECT_THAT(all<ev::ExtraReport>(), IsEmpty());
  EXPECT_EQ(restart_with(Fault::twice), 1s);
  EXPECT_EQ(all<ev::ExtraReport>().size(), 1U);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Faults, ADestroyedParticipantIsReleasedOnlyByTheGuard) {
  EXPECT_LT(restart_with(Fault::destroyed), 600ms);
  EXPECT_THAT(findings(), IsEmpty());
  sets = {"guards.release_departed=off"};
  restart_with(Fault::destroyed);
  EXPECT_THAT(findings(), ElementsAre("soft_lock door"));
}

TEST_F(Faults, TheDiskStallsOrIsUnusuallyFast) {
  EXPECT_GE(load_with(Fault::disk_stall), 610ms);
  EXPECT_EQ(load_with(Fault::fast_disk), 20ms);
}

TEST_F(Faults, AFailingReadIsRetriedAndThenGivenUp) {
  load_with(Fault::read_error);
  EXPECT_EQ(all<ev::LoadFailed>().size(), 3U);
  EXPECT_EQ(all<ev::LoadAbandoned>().size(), 1U);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Faults, ASpikeOrPressureIsNoFindingInItself) {
  load_with(Fault::frame_spike);
  EXPECT_GE(run_result.frames.worst.cost, 20ms);
  EXPECT_THAT(findings(), IsEmpty());
  load_with(Fault::memory_pressure);
  EXPECT_GE(run_result.peak_memory, 61_MB);
  EXPECT_EQ(all<ev::Memory>().back().second.bytes, 51_MB);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Faults, ASaveIsCutShortOrFindsTheDiskFull) {
  for (const auto& [fault, outcome] :
       {std::pair{Fault::power_cut, Outcome::interrupted}, {Fault::disk_full, Outcome::failed}}) {
    inject(fault);
    Request save;
    rehearse([&](Simulation& simulation) { save = simulation.requests().save("slot"); });
    EXPECT_EQ(save->outcome, outcome);
    EXPECT_EQ(all<ev::Joined>().size(), fault == Fault::power_cut ? 2U : 1U);
    EXPECT_THAT(findings(), IsEmpty());
  }
}

}  // namespace
}  // namespace levelsim
