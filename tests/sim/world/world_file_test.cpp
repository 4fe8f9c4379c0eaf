#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

TEST(WorldFile, NeedsAFormatAStartAndScenes) {
  expect_refusals([](const std::string& text) { parse_world(text, "w.yaml"); },
                  {{"", "w.yaml:1: the file is empty"},
                   {"start: a", "the key 'format' is missing"},
                   {"novelty: 1\nformat: 99", "w.yaml:2: format: 99 is newer"},
                   {"format: 1\nstart: a", "the key 'scenes' is missing"},
                   {"format: 1\nstart: a\nscenes:", "at least one scene"},
                   {"format: 1\nscenes: {a: {}}", "the key 'start' is missing"},
                   {"format: 1\nsceens: {}", "did you mean 'scenes'?"}});
}

TEST(WorldFile, TemplatesHoldAnchors) {
  const WorldFile file = parse_world(R"(format: 1
start: a
templates: {room: &room {size: 3MB, objects: 5}}
scenes: {a: {<<: *room, objects: 6, bounds: {min: [0, 0], max: [1, 1]}}})",
                                     "w.yaml");
  EXPECT_EQ(file.world.scenes[SceneId(0)].size, 3_MB);
  EXPECT_EQ(file.world.scenes[SceneId(0)].counts.objects, 6);
}

TEST(WorldFile, TotalsThatCouldOverflowAreRefused) {
  std::string huge_scenes;
  for (int i = 0; i < 1001; ++i) huge_scenes += "  s" + std::to_string(i) + ": {memory: 1TB}\n";
  expect_refusals(
      world_with,
      {{"  x: {size: 1TB}\nplatform: {disk: {bandwidth: 1kB/s}}", "reading them all"},
       {"  x: {objects: 1e9}\nplatform: {costs: {object: 1ms, doubles_at: 1}}", "activating them all"},
       {"  x: {bounds: {min: [0, 0], max: [1e9, 1]}}\nplayers: {speed: 0.01}", "crossing them"},
       {huge_scenes, "more than 1000 TB"}});
}

}  // namespace
}  // namespace levelsim
