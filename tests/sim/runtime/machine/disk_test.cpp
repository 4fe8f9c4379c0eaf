#include "sim/runtime/machine/disk.h"

#include <gmock/gmock.h>

#include <numeric>

#include "tests/sim/runtime/machine/bench_machine.h"

namespace levelsim {
namespace {

// When each read of so many megabytes ends, in milliseconds, if all are submitted at time zero.
std::vector<std::int64_t> read_ends(const DiskSpec& spec, const std::vector<std::int64_t>& megabytes) {
  RandomChoices choices(1);
  Disk disk(spec, choices);
  for (std::size_t i = 0; i < megabytes.size(); ++i) disk.submit(SceneId(i), {megabytes[i] * 1'000'000});
  std::vector<std::int64_t> ends(megabytes.size());
  while (const SceneId scene = disk.advance(never)) ends[scene.index()] = disk.now().time_since_epoch() / 1ms;
  return ends;
}

TEST(Disk, ServesOneReadAtATimeInOrder) {
  EXPECT_THAT(read_ends({10ms, 100_MB}, {100, 1, 10}), testing::ElementsAre(1010, 1030, 1140));
}

TEST(Disk, ADeeperQueueOverlapsLatenciesButSharesTheBandwidth) {
  EXPECT_THAT(read_ends({50ms, 100_MB, 2}, {1, 1, 1}), testing::ElementsAre(60, 70, 120));
}

TEST(Disk, ReadsLessOfCompressedDataAndDecompressesOneWhileItReadsTheNext) {
  const DiskSpec spec{.latency = 10ms, .bandwidth = 100_MB, .decompression = 50_MB, .compression = 2};
  EXPECT_THAT(read_ends(spec, {10, 10}), testing::ElementsAre(260, 460));
}

TEST(Disk, ACancelledReadFreesTheDiskAtOnce) {
  RandomChoices choices(1);
  const DiskSpec spec{10ms, 100_MB};
  Disk disk(spec, choices);
  disk.submit(scene_a, 100_MB);
  disk.submit(scene_b, 1_MB);
  EXPECT_FALSE(disk.advance(Time(500ms)));
  disk.cancel(scene_a);
  EXPECT_EQ(disk.advance(never), scene_b);
  EXPECT_EQ(disk.now(), Time(520ms));
}

TEST(Disk, JitterIsEvenWithARareLongTail) {
  const DiskSpec spec{.latency = 10ms, .jitter = 10ms, .tail_chance = Chance::of(0.02), .tail = 1s};
  std::vector<std::int64_t> times = read_ends(spec, std::vector<std::int64_t>(2000));
  EXPECT_EQ(times, read_ends(spec, std::vector<std::int64_t>(2000)));
  std::adjacent_difference(times.begin(), times.end(), times.begin());
  std::sort(times.begin(), times.end());
  EXPECT_EQ(times.front(), 10);
  EXPECT_EQ(times[1000], 15);
  EXPECT_LE(times[1940], 20);
  EXPECT_GT(times[1990], 500);
  EXPECT_LE(times.back(), 1021);
}

}  // namespace
}  // namespace levelsim
