// thrash, leak, duplicate, unloaded_in_use, no_ground and out_of_memory.

#include "judged.h"

namespace levelsim {
namespace {

class Residency : public Judged {
 protected:
  void visit_cave(Duration time) {
    at(time, {need(cave, p1), ev::LoadRequested{cave}, ev::Loaded{cave}});
    at(time + 500ms, {release(cave, p1), ev::UnloadRequested{cave}, ev::Unloaded{cave}});
  }
};

TEST_F(Residency, ThreeLoadsWithinTheWindowThrash) {
  for (const Duration time : {1s, 5s, 11s}) visit_cave(time);
  EXPECT_THAT(end(20s), ElementsAre("thrash cave warning"));
  EXPECT_THAT(verdict.findings[0].message, HasSubstr("3 times in 10 s"));

  for (const Duration time : {1s, 5s, 12s, 16s}) visit_cave(time);
  EXPECT_THAT(end(20s), IsEmpty());
}

TEST_F(Residency, RetriesArrivalsAndTransitionsAreNoThrash) {
  visit_cave(1s);
  at(2s, {ev::LoadRequested{cave}, ev::LoadFailed{cave}, ev::LoadRequested{cave}, ev::LoadCancelled{cave}});
  at(3s, {ev::Arriving{p1, Arrival::teleport, open_world, {150, 10}}});
  visit_cave(3s);
  at(4s, {ev::Left{p1}, ev::PhaseBegan{Phase::transition_pre}});
  visit_cave(5s);
  EXPECT_THAT(end(6s), IsEmpty());
}

TEST_F(Residency, AResidentSceneWithNoHolderLeaksOnlyOnceSettled) {
  for (const Ending how : {Ending::settled, Ending::stuck}) {
    bring_up(0s, {hall});
    at(1s, {need(cave, p1), ev::LoadRequested{cave}, release(cave, p1), ev::Loaded{cave}});
    EXPECT_EQ(std::ranges::count(end(9s, how), "leak cave"), how == Ending::settled ? 1 : 0);
    EXPECT_EQ(verdict.findings.size(), 1U);
  }
}

TEST_F(Residency, ASecondCopyCountsEvenInFlight) {
  at(1s, {ev::LoadRequested{cave}});
  at(2s, {ev::LoadRequested{cave}, ev::LoadCancelled{cave}, ev::Loaded{cave}});
  EXPECT_THAT(end(3s), ElementsAre("duplicate cave", "leak cave"));
}

}  // namespace
}  // namespace levelsim
