#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

const std::string some_box = "box: {min: [0, 0], max: [1, 1]}";
const std::string cave_switcher = "switchers: {s: {scene: cave, gate1: {" + some_box +
                                  "}, gate2: {sphere: {centre: [5, 5], radius: 1}}}}\n";

std::string volume_with(const std::string& keys) {
  return "volumes: {v: {" + some_box + ", " + keys + "}}\n";
}

TEST(Triggers, AVolumeLiesInTheSpaceOfItsFirstScene) {
  const auto volume = [](const std::string& keys) {
    return world_with("  x: {space: below, persistent: true}\n" + volume_with(keys))
        .world.volumes[VolumeId(0)];
  };
  EXPECT_EQ(volume("scenes: [x, hall]").space, SpaceId(1));
  const Volume stated = volume("scenes: [x], space: open, usage: load_hidden, enabled: off, in: x");
  EXPECT_EQ(stated.space, open_world);
  EXPECT_EQ(stated.usage, Usage::load_hidden);
  EXPECT_FALSE(stated.enabled);
  EXPECT_EQ(volume("scenes: [x], usage: block").usage, Usage::block);
}

TEST(Triggers, GatesHaveAnyShapeAndAPreviewVolumeDrivesNothing) {
  const World world = world_with(cave_switcher + volume_with("scenes: [cave], preview_only: true")).world;
  const Switcher& switcher = world.switchers[SwitcherId(0)];
  EXPECT_EQ(switcher.scene, cave);
  EXPECT_TRUE(contains(switcher.gates[0], {0, 0}) && contains(switcher.gates[1], {5, 5}));
  EXPECT_TRUE(world.volumes[VolumeId(0)].preview_only);
}

TEST(Triggers, AUsageMayHaveUnrealsName) {
  const auto usage = [](const std::string& name) {
    return world_with("volumes: {v: {scenes: cave, box: {min: [0, 0], max: [1, 1]}, usage: " + name + "}}")
        .world.volumes[VolumeId(0)]
        .usage;
  };
  EXPECT_EQ(usage("SVB_Loading"), Usage::load);
  EXPECT_EQ(usage("SVB_LoadingAndVisibility"), Usage::load_and_show);
  EXPECT_EQ(usage("SVB_VisibilityBlockingOnLoad"), Usage::block_and_show);
  EXPECT_EQ(usage("SVB_BlockingOnLoad"), Usage::block);
  EXPECT_EQ(usage("SVB_LoadingNotVisible"), Usage::load_hidden);
}

TEST(Triggers, AuthoringErrorsAreRefused) {
  expect_refusals(world_with,
                  {{volume_with("scenes: [caev]"), "w.yaml:7: scenes: unknown scene 'caev'"},
                   {volume_with("scenes: []"), "at least one scene"},
                   {volume_with("scenes: [cave], space: opne"), "did you mean 'open'?"},
                   {volume_with("scenes: [cave], usage: laod"), "did you mean 'load'?"},
                   {volume_with("scenes: [cave], in: hall"), "in the scene 'hall', which is not persistent"},
                   {volume_with("scenes: [cave]") + cave_switcher, "also by the switcher 's'"},
                   {volume_with("scenes: [cave]") + "levels: {a: {scene: cave}}", "also by the level 'a'"},
                   {"switchers: {s: {scene: cave, gate1: {" + some_box + "}}}", "'gate2' is missing"}});
}

}  // namespace
}  // namespace levelsim
