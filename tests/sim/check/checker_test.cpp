// Assertions, the digest and the statistics.

#include <set>

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

using RunResults = WrittenRun;

TEST_F(RunResults, AFailedCheckIsReportedOnceWithItsPlace) {
  const ev::CheckFailed failed{names.intern("door is shut"), names.intern("a.lua:7")};
  at(1s, {failed, ev::Sometimes{door, false}, ev::Sometimes{camera, false}});
  at(2s, {failed, ev::Sometimes{door, true}});
  EXPECT_THAT(end(3s), ElementsAre("assertion door is shut"));
  EXPECT_EQ(run_result.findings[0].message, "check 'door is shut' failed at 1 s (a.lua:7)");
  EXPECT_THAT(run_result.sometimes, ElementsAre(testing::Pair("camera", false), testing::Pair("door", true)));
}

TEST_F(RunResults, TheDigestTellsApartEveryFieldAndKindOfEvent) {
  const Cause one_cause[]{{cave, WorkKind::objects, 1, 1ms}},
      other_cause[]{{cave, WorkKind::objects, 2, 1ms}};
  const Event events[]{
      {Time(0s), 0, {}, ev::Paused{p1}},
      {Time(1ns), 0, {}, ev::Paused{p1}},
      {Time(0s), 1, {}, ev::Paused{p1}},
      {Time(0s), 0, p2, ev::Paused{p1}},
      {.what = ev::Paused{p2}},
      {.what = ev::Resumed{p1}},
      {.what = ev::Acted{Action::walk, p1}},
      {.what = ev::Acted{Action::walk, {}, p1}},
      {.what = ev::Acted{Action::walk, p1, {}, {}, Point{}}},
      {.what = ev::Acted{Action::walk, p1, {}, {}, Point{0, 0, 1}}},
      {.what = ev::Frames{.causes = one_cause}},
      {.what = ev::Frames{.causes = other_cause}},
  };
  std::set<std::uint64_t> digests;
  for (const Event& event : events) {
    say(event);
    end(1s);
    digests.insert(run_result.digest);
  }
  EXPECT_EQ(digests.size(), std::size(events));
}

TEST_F(RunResults, TheDigestTakesNamesByTheirText) {
  at(0s, {ev::Viewpoint{camera, {0.0, 1}}});
  end(0s);
  const levelsim::Setup setup(file);
  Names others;
  Checker checker(setup, others);
  checker.on({.what = ev::Viewpoint{others.intern("camera"), {-0.0, 1}}});
  checker.on({.what = ev::Ended{Ending::settled, false}});
  EXPECT_EQ(checker.take_result().digest, run_result.digest);
}

TEST_F(RunResults, StatisticsLeaveBootFramesOut) {
  const Cause causes[]{{{}, WorkKind::volume_tests, 3, 1ms}, {cave, WorkKind::objects, 9, 14ms}};
  at(0s, {ev::PhaseBegan{Phase::boot}, ev::Memory{9_MB}});
  at(2s, {ev::Frames{Time(0s), 100, 19ms, 20ms, 7}, ev::PhaseBegan{Phase::ready}, ev::Memory{5_MB}});
  at(3s, {ev::Frames{Time(2s), 48, 10ms, 20ms, 1}, ev::Frames{Time(2960ms), 2, 15ms, 20ms, 3, causes}});
  at(3s, {ev::Acted{Action::transition}, ev::PhaseBegan{Phase::transition_pre}});
  at(4s, {ev::PhaseBegan{Phase::transition_main}, ev::FaultInjected{Fault::twice, door}});
  at(6s, {ev::PhaseBegan{Phase::ready}});
  EXPECT_THAT(end(7s), IsEmpty());
  EXPECT_THAT(run_result.frames.histogram, ElementsAre(testing::Pair(10ms, 48), testing::Pair(15ms, 2)));
  EXPECT_EQ(run_result.frames.worst.at, Time(2960ms));
  EXPECT_THAT(run_result.frames.worst.causes, ElementsAre(causes[1], causes[0]));
  EXPECT_EQ(run_result.frames.volume_tests, 54);
  EXPECT_EQ(run_result.frames.most_volume_tests, 3);
  EXPECT_EQ(run_result.frames.volume_test_time, 2ms);
  EXPECT_EQ(run_result.peak_memory, 9_MB);
  EXPECT_EQ(run_result.boot_time, 2s);
  EXPECT_EQ(run_result.longest_transition, 3s);
  EXPECT_EQ(run_result.simulated, 7s);
  EXPECT_EQ(run_result.steps, 2);
  EXPECT_EQ(run_result.faults, 1);
}

}  // namespace
}  // namespace levelsim
