#include "sim/world/platform_file.h"

#include "sim/world/presets.h"
#include "tests/sim/world/worlds.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

Platform platform_of(const std::string& text) { return world_with("platform: " + text).platform; }

TEST(Platform, ASectionThatIsWrittenOutHasExactlyWhatItNames) {
  const Platform platform = platform_of("{frame: {rate: 50}, costs: {object: 10us}, disk: {latency: 1ms}}");
  EXPECT_EQ(platform.frame.budget(), 20ms);
  EXPECT_EQ(platform.costs.object, 10us);
  EXPECT_EQ(platform.costs.script + platform.frame.base + platform.disk.jitter, 0s);
  EXPECT_FALSE(platform.memory || platform.disk.bandwidth);
  EXPECT_EQ(std::ranges::count(platform.assumed.values, true), 0);
}

TEST(Platform, ASectionThatIsLeftOutIsTheDefaultPresetsAndAssumed) {
  const Platform platform = platform_of("{frame: {rate: 50}}"), preset = platform_of("sata_ssd");
  EXPECT_EQ(platform.costs.object, preset.costs.object);
  EXPECT_EQ(platform.disk.bandwidth, preset.disk.bandwidth);
  EXPECT_TRUE(platform.assumed[WorkKind::objects] && platform.assumed[WorkKind::stall]);
}

TEST(Platform, EveryFieldHasAKey) {
  const Platform platform = platform_of(R"(
  name: kit
  frame: {rate: 30, base: 5ms, vsync: on, spread: 1ms}
  memory: 2GB
  disk: {latency: 1ms, bandwidth: 2MB/s, queue_depth: 3, jitter: 4ms, tail_chance: 5%, tail: 6ms,
         decompression: 7MB/s, compression: 1.5}
  costs: {object: 1ns, script: 2ns, collider: 3ns, body: 4ns, destroy: 5ns, load: 6ns, disable: 7ns,
          reset: 8ns, sweep: 9ns, volume_test: 10ns, doubles_at: 11, collider_upkeep: 12ns, body_upkeep: 13ns,
          slice: 14ns, regrow: 15ns, regrow_at: 16})");
  EXPECT_EQ(platform.name, "kit");
  EXPECT_EQ(platform.memory, 2000_MB);
  EXPECT_THAT(platform.frame, testing::FieldsAre(30, 5ms, true, 1ms));
  EXPECT_THAT(platform.disk, testing::FieldsAre(1ms, 2_MB, 3, 4ms, Chance::of(0.05), 6ms, 7_MB, 1.5));
  EXPECT_THAT(platform.costs, testing::FieldsAre(1ns, 2ns, 3ns, 4ns, 5ns, 6ns, 7ns, 8ns, 9ns, 10ns, 11, 12ns,
                                                 13ns, 14ns, 15ns, 16));
}

TEST(Platform, EveryPresetIsWhollyAssumedAndLeavesRoomInItsFrame) {
  EXPECT_EQ(preset_names(PresetKind::platform).size(), 9U);
  for (const std::string_view name : preset_names(PresetKind::platform)) {
    const Platform platform = platform_of(std::string(name));
    EXPECT_EQ(platform.name, name);
    EXPECT_LT(platform.frame.base + 4ms, platform.frame.budget()) << name;
    for (const WorkKind work : all_of<WorkKind>()) {
      EXPECT_EQ(platform.assumed[work], work != WorkKind::spike && work != WorkKind::charged)
          << name << " " << name_of(work);
    }
  }
}

TEST(Platform, NamesAreForgiving) {
  EXPECT_EQ(world_with("").platform.name, "sata_ssd");
  EXPECT_EQ(platform_of("Xbox-One").name, "xbox_one");
  EXPECT_EQ(platform_of("PlayStation 5").name, "ps5");
  EXPECT_EQ(read_platform("steam deck", {"s.lua", 1}).name, "steam_deck_microsd");
}

TEST(Platform, WhatIsRestatedIsNoLongerAssumed) {
  const Platform platform =
      platform_of("{preset: ps4, memory: none, costs: {object: 1us}, disk: {latency: 1ms}}");
  EXPECT_FALSE(platform.memory);
  EXPECT_FALSE(platform.assumed[WorkKind::objects]);
  EXPECT_TRUE(platform.assumed[WorkKind::scripts]);
  EXPECT_TRUE(platform.assumed[WorkKind::stall]);
  EXPECT_FALSE(platform_of("{preset: ps4, disk: {latency: 1ms, bandwidth: 1MB/s}}").assumed[WorkKind::stall]);
}

TEST(Platform, AFileIsRelativeToWhatNamesIt) {
  const Scratch scratch;
  const std::string kit = scratch.write("kit.yaml", "format: 1\npreset: ps4\nframe: {base: 3ms}\n");
  const std::string world = scratch.write("w.yaml", std::string(small_world) + "platform: kit.yaml");
  const WorldFile file = read_world(world);
  EXPECT_EQ(file.platform.name, "kit");
  EXPECT_THAT(file.platform.frame, testing::FieldsAre(30, 3ms, true, 0s));
  EXPECT_FALSE(file.platform.assumed[WorkKind::base]);
  EXPECT_THAT(file.sources, ElementsAre(world, kit));
  EXPECT_EQ(read_platform("kit.yaml", {scratch.path() / "s.lua", 1}).frame.base, 3ms);
}

TEST(Platform, MistakesAreRefused) {
  const Scratch scratch;
  expect_refusals(platform_of,
                  {{"swich", "w.yaml:7: unknown platform 'swich'; did you mean 'switch'?"},
                   {"absent.yaml", "w.yaml:7: platform: there is no file 'absent.yaml'"},
                   {scratch.write("bare.yaml", "memory: 1GB"), "bare.yaml:1: the key 'format' is missing"},
                   {scratch.write("loop.yaml", "format: 1\npreset: loop.yaml"),
                    "loop.yaml:2: preset: these files are based on each other in a circle"},
                   {"{frame: {rate: 0}}", "from 1 to 1000"},
                   {"{disk: {latency: 10}}", "no unit"},
                   {"{disk: {queue_depth: 0}}", "from 1 to 1024"},
                   {"{costs: {object: 2s}}", "more than 1 s"},
                   {"{memory: 0MB}", "cannot be zero"}});
}

TEST(Platform, AFigureLaidOverAFileLeavesTheRestOfItsSectionAssumed) {
  const Scratch scratch;
  scratch.write("kit.yaml", "format: 1\nframe: {rate: 30}\n");
  const Platform platform =
      read_platform(scratch.write("over.yaml", "format: 1\npreset: kit.yaml\ncosts: {object: 1us}\n"), {});
  EXPECT_EQ(platform.costs.object, 1us);
  EXPECT_EQ(platform.costs.script, read_platform("sata_ssd", {}).costs.script);
  EXPECT_TRUE(platform.assumed[WorkKind::scripts]);
}

}  // namespace
}  // namespace levelsim
