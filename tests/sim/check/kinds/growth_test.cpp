#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Growing : public WrittenRun {
 protected:
  // The game is in the hall with each reading, and visits another scene between each two.
  std::vector<std::string> play(const std::vector<int>& readings,
                                const std::function<void(Duration, int)>& tell,
                                const std::vector<SceneId>& trips = {cave}) {
    bring_up(0s, {hall});
    Duration time = 0s;
    for (std::size_t i = 0; i < readings.size(); ++i, time += 20s) {
      const SceneId away = trips[i % trips.size()];
      if (i > 0) {
        bring_up(time - 10s, {away});
        at(time, {ev::Released{away, everyone, Holder::Kind::world}, ev::Unloaded{away}});
      }
      tell(time, readings[i]);
    }
    return end(time);
  }
  std::vector<std::string> count(const std::vector<int>& readings,
                                 const std::vector<SceneId>& trips = {cave}) {
    return play(
        readings,
        [&](Duration time, int value) {
          at(time, {ev::Count{door, value}});
        },
        trips);
  }
};

TEST_F(Growing, ACountThatRisesWithEveryTripIsFound) {
  EXPECT_THAT(count({3, 5, 7, 9, 11}), ElementsAre("growth door"));
  EXPECT_THAT(
      finding(FindingKind::growth).message,
      HasSubstr("rose on each of 4 round trips, by 2 on the last (back to hall), and has reached 11"));
}

TEST_F(Growing, OneThatLevelsOffOrFallsOrHasHadTooFewTripsIsNot) {
  for (const std::vector<int>& readings : std::vector<std::vector<int>>{
           {3, 5, 7, 9}, {1, 2, 3, 4, 5, 6, 6}, {0, 64, 96, 112, 120}, {1, 2, 3, 1, 2, 3, 4, 5}})
    EXPECT_THAT(count(readings), IsEmpty());
}

TEST_F(Growing, NorIsACacheThatFillsWithNewPlaces) {
  EXPECT_THAT(count({1, 2, 3, 4, 5}, {cave, yard, one_main, two_main, art}), IsEmpty());
}

TEST_F(Growing, TripsToDifferentPlacesCountTogetherOnceAllAreKnown) {
  EXPECT_THAT(count({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {cave, yard, art}), ElementsAre("growth door"));
  EXPECT_THAT(count({1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4}, {cave, yard, art}), IsEmpty());
}

TEST_F(Growing, MemoryIsFoundLongBeforeItRunsOut) {
  file.platform.memory = 200_MB;
  const auto tell = [&](Duration time, int value) {
    at(time, {ev::Memory{Bytes{value * std::int64_t{1'000'000}}}});
  };
  EXPECT_THAT(play({20, 21, 22, 23, 24}, tell), ElementsAre("growth memory"));
  EXPECT_THAT(finding(FindingKind::growth).message, HasSubstr("memory runs out after 177 more trips"));
}

TEST_F(Growing, BaseCostIsFoundUnlessItIsNoise) {
  const auto tell = [&](Duration time, int value) {
    const Cause causes[]{{.cost = value * 1us}, {.work = WorkKind::charged, .cost = 1ms}};
    at(time + 1s, {ev::Frames{Time(time), 50, value * 1us + 1ms, 20ms, 0, causes}});
    at(time + 2s, {ev::Frames{Time(time + 1s), 50, value * 1us + 1ms, 20ms, 0, causes}});
  };
  EXPECT_THAT(play({10'000, 10'200, 10'400, 10'600, 10'800, 11'000}, tell), ElementsAre("growth base cost"));
  EXPECT_THAT(play({10'000, 10'010, 10'020, 10'030, 10'040, 10'050}, tell), IsEmpty());
}

}  // namespace
}  // namespace levelsim
