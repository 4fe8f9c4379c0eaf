#include "streaming/targets.h"

#include <gtest/gtest.h>

#include "instant_host.h"

namespace levelsim::core {
namespace {

// When a scene is dropped after each stay in its volume; times in milliseconds.
std::vector<int> drops(Hysteresis::Form form, bool restamps, const std::vector<std::pair<int, int>>& stays) {
  World world = row_of_rooms(1);
  world.streaming.unload = {form, 2s};
  world.engine.restamps_unloads = restamps;
  Targets targets(world);
  std::vector<int> times;
  for (int now = 0; now < 30'000; now += 100) {
    const Tick tick{Time(now * 1ms), GameTime(now * 1ms)};
    for (const auto& [enter, leave] : stays) {
      if (now == enter || now == leave)
        targets.follow(world.start, now == enter ? Want::active : Want::none, tick.game_now);
    }
    Commands commands;
    Turn turn(tick, commands);
    if (!targets.next_expired(turn)) continue;
    targets.drop(world.start, tick.game_now);
    times.push_back(now);
  }
  return times;
}

TEST(Targets, EachFormOfHysteresisCountsFromItsOwnMoment) {
  const std::vector<std::pair<int, int>> stays{{1000, 10'000}, {10'500, 11'000}, {21'000, 21'100}};
  EXPECT_EQ(drops(Hysteresis::Form::after, false, stays), (std::vector{13'000, 23'100}));
  EXPECT_EQ(drops(Hysteresis::Form::min_interval, false, stays), (std::vector{10'000, 12'000, 21'100}));
  EXPECT_EQ(drops(Hysteresis::Form::min_interval, true, stays), (std::vector{10'000, 12'000, 22'000}));
}

TEST(Targets, KeptLeavesASceneShownOrHiddenAsItWas) {
  const World world = row_of_rooms(1);
  Targets targets(world);
  const auto after = [&](Want want) {
    targets.follow(world.start, want, {});
    return targets.of(world.start);
  };
  EXPECT_EQ(after(Want::kept), Want::loaded);
  EXPECT_EQ(after(Want::active), Want::active);
  EXPECT_EQ(after(Want::kept), Want::active);
  EXPECT_EQ(after(Want::loaded), Want::loaded);
}

}  // namespace
}  // namespace levelsim::core
