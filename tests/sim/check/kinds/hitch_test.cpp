#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Hitches : public WrittenRun {
 protected:
  void frame(Duration time, std::vector<Cause> causes, Duration base = 10ms) {
    causes.push_back({{}, WorkKind::base, 0, base});
    Duration cost{};
    for (const Cause& cause : causes) cost += cause.cost;
    at(time, {ev::Frames{Time(time), 1, cost, std::max<Duration>(cost, 20ms), 0, causes}});
  }
};

TEST_F(Hitches, TheSceneWithTheLargestSumIsBlamedForItsWorstFrame) {
  frame(1s, {{cave, WorkKind::objects, 100, 11ms}});
  frame(2s, {{cave, WorkKind::objects, 500, 5ms},
             {hall, WorkKind::bodies, 9, 8ms},
             {cave, WorkKind::scripts, 2, 4ms}});
  frame(3s, {{cave, WorkKind::objects, 100, 12ms}});
  EXPECT_THAT(end(4s), ElementsAre("hitch cave"));
  EXPECT_EQ(
      run_result.findings[0].message,
      "hitch at 2 s: a frame took 27 ms, over its budget of 20 ms; it spent 10 ms on the game's base cost, 8 "
      "ms waking 9 bodies of hall, 5 ms activating 500 objects of cave and 4 ms starting 2 scripts of cave");
  EXPECT_THAT(run_result.findings[0].advice, HasSubstr("streaming.activation"));
}

TEST_F(Hitches, TheAdviceIsForTheKindOfWorkThatCostMostInAll) {
  frame(
      1s,
      {{cave, WorkKind::objects, 1, 6ms}, {cave, WorkKind::reset, 1, 4ms}, {hall, WorkKind::reset, 1, 4ms}});
  EXPECT_THAT(end(2s), ElementsAre("hitch cave"));
  EXPECT_THAT(run_result.findings[0].advice, HasSubstr("flow.reset_per_frame"));
}

TEST_F(Hitches, WorkOfNoSceneIsBlamedByItsKindAndBaseOnlyByItself) {
  frame(1s, {{{}, WorkKind::sweep, 0, 2ms}}, 19ms);
  frame(2s, {{cave, WorkKind::objects, 1, 1ms}}, 21ms);
  EXPECT_THAT(end(3s), ElementsAre("hitch sweep", "hitch base"));
}

TEST_F(Hitches, BootAFullBudgetAndInjectedSpikesAreNone) {
  at(0s, {ev::PhaseBegan{Phase::boot}});
  frame(0s, {{cave, WorkKind::objects, 1, 500ms}});
  at(1s, {ev::PhaseBegan{Phase::ready}});
  frame(1s, {{cave, WorkKind::objects, 1, 10ms}});
  frame(2s, {{cave, WorkKind::objects, 1, 10ms}, {{}, WorkKind::spike, 0, 80ms}});
  EXPECT_THAT(end(3s), IsEmpty());
  EXPECT_EQ(run_result.frames.over_budget, 1);
}

TEST_F(Hitches, OneWarnsOnlyIfAQuarterOfTheAssumedCostsWouldFit) {
  file.platform.assumed[WorkKind::objects] = true;
  frame(1s, {{cave, WorkKind::objects, 1, 20ms}, {cave, WorkKind::scripts, 1, 5ms}});
  frame(2s, {{hall, WorkKind::objects, 1, 21ms}, {hall, WorkKind::scripts, 1, 5ms}});
  EXPECT_THAT(end(3s), ElementsAre("hitch cave warning", "hitch hall"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("estimate"));
  EXPECT_EQ(run_result.findings[1].amount, 36ms);
}

TEST_F(Hitches, TheAdviceForOwnCodeNamesNoSetting) {
  core = {false, false, false};
  for (const WorkKind work : all_of<WorkKind>()) {
    if (work == WorkKind::spike || work == WorkKind::base) continue;
    frame(1s, {{cave, work, 1, 50ms}});
    EXPECT_THAT(end(2s), ElementsAre("hitch cave"));
    EXPECT_THAT(run_result.findings[0].advice, Not(testing::ContainsRegex("[a-z][.][a-z]")));
  }
}

TEST_F(Hitches, ABlockingReadThatWasStalledSaysSo) {
  at(1s, {ev::LoadRequested{cave}, ev::FaultInjected{Fault::disk_stall, {}, cave}});
  frame(1s, {{cave, WorkKind::stall, 0, 500ms}});
  EXPECT_THAT(end(3s), ElementsAre("hitch cave injected"));
}

}  // namespace
}  // namespace levelsim
