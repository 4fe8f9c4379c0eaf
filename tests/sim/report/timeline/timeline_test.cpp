#include "sim/model/random_choices.h"
#include "sim/report/timeline/thinning.h"
#include "tests/sim/report/recorded.h"

namespace levelsim::timeline {
namespace {

using Timeline = Recorded;

// Before the first row, a scene is unloaded and a gauge reads zero.
template <class Row>
Row in_force(const std::vector<Row>& rows, Time time) {
  const auto next = std::ranges::upper_bound(rows, time, {}, &Row::at);
  return next == rows.begin() ? Row{} : *std::prev(next);
}

TEST_F(Timeline, TellsAWaitThatNeverEndsFromOneThatIsCutShort) {
  emit(1s, ev::WaitOpened{p1, Phase::restart_pre});
  emit(1s, ev::WaitOpened{door, Phase::restart_pre});
  emit(1s, ev::HandlerEnded{door, Phase::restart_pre, true});
  emit(2s, ev::WaitClosed{p1, Phase::restart_pre, WaitEnd::timeout});
  emit(2s, ev::WaitClosed{p2, Phase::restart_pre, WaitEnd::reported});
  EXPECT_EQ(recorded().machines[0].waits.at(1).outcome, WaitOutcome::cut_short);

  emit(3s, ev::Ended{Ending::stuck, false});
  const std::vector<Wait> waits = recorded().machines[0].waits;
  ASSERT_EQ(waits.size(), 2);
  EXPECT_EQ(waits[0].outcome, WaitOutcome::timeout);
  EXPECT_EQ(waits[0].until, Time(2s));
  EXPECT_EQ(waits[1].outcome, WaitOutcome::never);
  EXPECT_EQ(waits[1].text, "in restart.pre: its handler threw");
}

TEST_F(Timeline, LosesEverythingAtAPowerCut) {
  emit(0s, ev::LoadRequested{hall});
  emit(0s, ev::LoadRequested{cave});
  emit(1s, ev::Active{hall});
  emit(1s, ev::Joined{p1, open_world, {}});
  emit(2s, ev::PowerCut{});
  const Machine machine = recorded().machines[0];
  EXPECT_EQ(in_force(machine.queue, Time(0s)).value, 2);
  EXPECT_EQ(in_force(machine.queue, Time(1s)).value, 1);
  EXPECT_EQ(machine.queue.back().value, 0);
  EXPECT_EQ(std::ranges::count(machine.scenes, SceneState::unloaded, &SceneChange::state), 2);
  EXPECT_EQ(machine.legs.back().presence, Presence::absent);
}

TEST_F(Timeline, JudgesEachMachineByItsOwnBudgetAndExcusesTheBoot) {
  emit(0s, ev::Machine{.rate = 25, .memory = 5_MB}, p2);
  emit(0s, ev::PhaseBegan{Phase::boot});
  emit_frame(0s, 30ms);
  emit(1s, ev::PhaseBegan{Phase::ready});
  emit_frame(1s, 30ms);
  emit_frame(1s, 30ms, p2);
  const std::vector<Machine> machines = recorded().machines;
  ASSERT_EQ(machines.size(), 2);
  EXPECT_FALSE(machines[0].frames.at(0).is_hitch);
  EXPECT_TRUE(machines[0].frames.at(1).is_hitch);
  EXPECT_EQ(machines[1].peer, "p2");
  EXPECT_EQ(machines[1].ceiling, 5_MB);
  EXPECT_FALSE(machines[1].frames.at(0).is_hitch);
}

TEST_F(Timeline, ThinningLowersNoFrameAndNoPeakAndIsExactNearAMoment) {
  Generator random(1);
  Duration now{};
  for (int i = 0; i < 3000; ++i) {
    const Duration cost = 10ms + 1ms * static_cast<int>(random.below(i % 100 == 7 ? 90 : 10));
    emit_frame(now, cost);
    emit(now, ev::Memory{{static_cast<std::int64_t>(random.below(1'000'000))}});
    emit(now, random.below(2) == 0 ? Happening(ev::Active{cave}) : Happening(ev::Unloaded{cave}));
    now += std::max<Duration>(cost, 20ms);
  }
  const Machine whole = recorded().machines[0];
  for (const std::int64_t slots : {1, 7, 100}) {
    const Detail detail({Time(30s)}, 1s, Time(now), slots);
    const std::vector<MergedFrames> frames = thin_frames(whole.frames, &detail);
    const Machine thin = thin_states(whole, detail);
    EXPECT_LT(frames.size() + thin.memory.size() + thin.scenes.size(), 800);
    EXPECT_EQ(std::ranges::max(thin.memory, {}, &Reading::value).value,
              std::ranges::max(whole.memory, {}, &Reading::value).value);
    for (const Frames& frame : whole.frames) {
      const MergedFrames shown = in_force(frames, frame.at);
      ASSERT_GE(shown.costliest->cost, frame.cost);
      const bool is_near = frame.at >= Time(29s) && frame.at <= Time(31s);
      ASSERT_FALSE(shown.is_merged() && (is_near || (frame.is_hitch && slots == 100)));
      if (!is_near) continue;
      ASSERT_EQ(in_force(thin.memory, frame.at).value, in_force(whole.memory, frame.at).value);
      ASSERT_EQ(in_force(thin.scenes, frame.at).state, in_force(whole.scenes, frame.at).state);
    }
  }
}

TEST_F(Recorded, ARealGamesLongFrameIsLoadTimeOnlyIfNobodySeesIt) {
  emit(0s, ev::Booted{});
  emit_frame(1s, 70ms);
  emit(2s, ev::Covered{door});
  emit_frame(3s, 70ms);
  emit(4s, ev::Covered{});
  emit(5s, ev::LevelAdded{.level = names.intern("cave"), .copy = 1, .main = true});
  emit_frame(5020ms, 70ms);
  std::vector<bool> hitches;
  const timeline::Run run = recorded();
  for (const timeline::Frames& frames : run.machines[0].frames) hitches.push_back(frames.is_hitch);
  EXPECT_EQ(hitches, std::vector<bool>({true, false, false}));
}

}  // namespace
}  // namespace levelsim::timeline
