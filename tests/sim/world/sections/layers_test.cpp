#include "tests/sim/world/worlds.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

TEST(Set, ReplacesAValueOrMakesMapsOnTheWay) {
  const WorldFile file =
      world_set("", {"scenes.hall.objects=1", "scenes.hall.objects = 2", "checks.thrash.loads=9",
                     "scenes.cave.neighbours=[hall]", "scenes.art=null"});
  EXPECT_EQ(file.world.scenes[hall].counts.objects, 2);
  EXPECT_EQ(file.world.scenes[hall].size, 1_MB);
  EXPECT_EQ(file.checks.thrash_loads, 9);
  EXPECT_THAT(file.world.scenes[hall].neighbours, ElementsAre(cave));
  EXPECT_EQ(file.world.scenes.size(), 2U);
}

TEST(Set, BelowAShorthandKeepsWhatItStoodFor) {
  const WorldFile file =
      world_set("platform: ps4\nengine: unity\nstreaming: {radius: 80}",
                {"platform.disk.latency=1ms", "engine.cancels_loads=yes", "streaming.radius.activate=30"});
  EXPECT_EQ(file.platform.disk.latency, 1ms);
  EXPECT_EQ(file.platform.frame.rate, 30);
  EXPECT_TRUE(file.world.engine.single_queue && file.world.engine.cancels_loads);
  EXPECT_THAT(file.world.streaming.radius, testing::FieldsAre(80, 30));
  EXPECT_EQ(world_set("", {"platform.memory=1GB"}).platform.name, "sata_ssd");
}

TEST(Set, DisplacesTheKeyThatItExcludes) {
  const WorldFile file = world_set(
      "streaming: {activation: {budget: 1ms, batch: 5}, unload: {after: 1s}}\nplayers: {speed: 5, sprint: 9}",
      {"streaming.activation.per_frame=7", "streaming.unload.min_interval=3s", "players.speed=50"});
  EXPECT_EQ(file.world.streaming.activation.mode, Slicing::Mode::per_frame);
  EXPECT_EQ(file.world.streaming.unload.form, Hysteresis::Form::min_interval);
  EXPECT_FALSE(file.players.sprint);
}

TEST(Set, FindsNamesThatHoldDots) {
  const World world = world_set("  art.v2: {}", {"scenes.art.v2.objects=4", "scenes.art.objects=5",
                                                 R"(scenes."a.b=c".objects=6)"})
                          .world;
  EXPECT_EQ(world.scenes[SceneId(3)].counts.objects, 4);
  EXPECT_EQ(world.scenes[art].counts.objects, 5);
  EXPECT_EQ(world.scenes[SceneId(4)].name, "a.b=c");
}

TEST(Set, AppliesAfterThePlatformIsReplaced) {
  const std::string text = std::string(small_world) + "platform: {frame: {rate: 50, base: 1ms}}";
  const WorldFile file = parse_world(text, "w.yaml", {"ps4", {"platform.frame.base=2ms"}});
  EXPECT_THAT(file.platform.frame, testing::FieldsAre(30, 2ms, true, 0s));
  EXPECT_THAT(error_of([&] { parse_world(text, "w.yaml", {"ps44"}); }),
              StartsWith("--platform: unknown platform"));
}

TEST(Set, ErrorsNameTheOption) {
  expect_refusals(
      [](const std::string& set) { world_set("", {set}); },
      {{"players.speed=-1", "--set players.speed=-1: speed: '-1' is not from"},
       {"player.speed=1", "--set player.speed=1: unknown key 'player'; did you mean 'players'?"},
       {"flow={timeout: 5", "--set flow={timeout: 5: the '{' that opens"},
       {"scenes.hall.bounds.min=[500, 0]", "--set scenes.hall.bounds.min=[500, 0]: min: the box is inverted"},
       {"scenes.caev=null", "no 'caev' to remove; did you mean 'cave'?"},
       {"scenes.hall.bounds.min.0=1", "'min' is a list"},
       {"players.speed", "expected dotted.key=VALUE"},
       {"players.speed=", "there is no value"},
       {"players..speed=1", "one dot between"},
       {"=1", "one dot between"},
       {"extends=a.yaml", "only in a file"},
       {"format=2", "newer"}});
}

TEST(Extends, MergesDeeplyAndNullRemoves) {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path() / "sub");
  scratch.write("sub/kit.yaml", "format: 1\nframe: {rate: 25}");
  scratch.write("sub/base.yaml",
                std::string(small_world) + "platform: kit.yaml\nstreaming: {activation: {per_frame: 5}}");
  scratch.write("mid.yaml",
                "format: 1\nextends: sub/base.yaml\nscenes: {hall: {objects: 7}, art: null, attic: {}}");
  const WorldFile file = read_world(scratch.write("top.yaml",
                                                  "format: 1\nextends: mid.yaml\nvolumes:\nplatform: "
                                                  "{memory: 1GB}\nstreaming: {activation: {budget: 2ms}}"));
  EXPECT_EQ(file.world.scenes[hall].counts.objects, 7);
  EXPECT_EQ(file.world.scenes[hall].size, 1_MB);
  EXPECT_EQ(file.world.scenes[SceneId(2)].name, "attic");
  EXPECT_EQ(file.platform.frame.rate, 25);
  EXPECT_EQ(file.platform.memory, 1000_MB);
  EXPECT_EQ(file.world.streaming.activation.mode, Slicing::Mode::budget);
  EXPECT_EQ(file.sources.size(), 4U);
}

TEST(Extends, ErrorsNameTheRightFile) {
  const Scratch scratch;
  scratch.write("base.yaml", std::string(small_world) + "players: {speed: fast}");
  scratch.write("loop.yaml", "format: 1\n\nextends: ./top.yaml");
  expect_refusals(
      [&](const std::string& text) { read_world(scratch.write("top.yaml", "format: 1\n" + text)); },
      {{"extends: base.yaml", "base.yaml:7: speed: 'fast'"},
       {"extends: base.yaml\nplayers: {speed: slow}", "top.yaml:3: speed: 'slow'"},
       {"extends: base.yaml\nscenes: {caev: null}", "top.yaml:3: there is no 'caev' to remove"},
       {"extends: absent.yaml", "top.yaml:2: extends: there is no file"},
       {"extends: loop.yaml", "loop.yaml:3: extends: these files are based on each other in a circle"}});
}

}  // namespace
}  // namespace levelsim
