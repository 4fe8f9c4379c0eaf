#include "levelsim/c/manager.h"

#include <gtest/gtest.h>

#include <cstring>
#include <fstream>
#include <random>

#include "instant_host.h"
#include "levelsim/c/convert.h"

namespace levelsim {
namespace {

// Two rooms and a level, described in C, with every array at hand to be spoilt.
struct Described {
  Described() {
    source = row_of_rooms(2);
    source.streaming.activation = {.mode = Slicing::Mode::per_frame, .per_frame = 40};
    source.assets.add({.name = "stone", .size = 1_MB, .memory = 1_MB});
    source.scenes[SceneId(1)].assets = {AssetId(0)};
    const SpaceId space = source.spaces.add({"fort", LevelId(0)});
    source.levels.add({.name = "fort",
                       .space = space,
                       .scene = source.scenes.add({.name = "yard", .space = space, .level = LevelId(0)})});
    source.volumes.add({.shape = Box::flat(50, 0, 200, 20), .scenes = {SceneId(1)}});
    source.portals.push_back({"door", {{{SceneId(0), {1, 1}}, {SceneId(1), {101, 1}}}}});
    source.objects.add({"key", SceneId(0)});
    world = c::to_c(source, storage);
  }
  ~Described() { levelsim_manager_destroy(manager); }

  levelsim_scene& scene(int index) const { return const_cast<levelsim_scene&>(world.scenes[index]); }
  levelsim_shape& shape() const { return const_cast<levelsim_shape&>(world.volumes->shape); }
  levelsim_result create() { return levelsim_manager_create(&world, &manager, &error); }
  levelsim_result tick(const std::vector<levelsim_input>& inputs) {
    return levelsim_manager_tick(manager, &time, inputs.data(), inputs.size(), &output, &error);
  }

  World source;
  c::Storage storage;
  levelsim_world world{};
  levelsim_manager* manager = nullptr;
  levelsim_error error{};
  levelsim_tick time{.ceiling = LEVELSIM_UNSET};
  levelsim_output output{};
};

TEST(CInterface, NamesTheFieldThatSpoilsAWorld) {
  static constexpr std::uint32_t nine = 9;
  const std::pair<void (*)(Described&), std::string> cases[] = {
      {[](Described& d) { d.world.start = 3; }, "start: 3 is not from 0 to 2"},
      {[](Described& d) { d.world.scenes = nullptr; }, "scenes: is null, but its count is not 0"},
      {[](Described& d) { d.world.scene_count = 1U << 30U; }, "scenes: 1073741824 is not from 0 to 4000000"},
      {[](Described& d) { d.world.space_count = 0; },
       "scenes[0].space: 0 is out of range, for the world has none"},
      {[](Described& d) { d.scene(1).counts.objects = -1; },
       "scenes[1].counts.objects: -1 is not from 0 to 1000000000"},
      {[](Described& d) { d.scene(1).assets = &nine; }, "scenes[1].assets[0]: 9 is not from 0 to 0"},
      {[](Described& d) { d.scene(0).bounds.min.x = NAN; }, "scenes[0].bounds.min.x: is not a number"},
      {[](Described& d) { d.scene(0).bounds.max.y = -1; }, "scenes[0].bounds: max is below min"},
      {[](Described& d) { d.scene(0).bounds.max.z = 1; },
       "scenes[0].bounds: z must be endless both ways, or neither"},
      {[](Described& d) { d.scene(0).has_bounds = 0; },
       "portals[0]: each end must lie within its scene's bounds"},
      {[](Described& d) { d.scene(1).name = "room0"; }, "scenes[1]: it needs a name of its own"},
      {[](Described& d) { d.scene(0).level = 0; }, "scenes[0]: it must lie in its level's space"},
      {[](Described& d) { d.shape().kind = LEVELSIM_SHAPE_POLYGON; },
       "volumes[0].shape: a polygon needs three corners"},
      {[](Described& d) { d.world.streaming.activation.per_frame = 0; },
       "streaming.activation.per_frame: 0 is not from 1 to 1000000000"},
  };
  for (const auto& [spoil, text] : cases) {
    Described described;
    spoil(described);
    EXPECT_EQ(described.create(), LEVELSIM_BAD_WORLD) << text;
    EXPECT_EQ(described.error.text, text);
    EXPECT_EQ(described.manager, nullptr);
  }
}

TEST(CInterface, RefusesNullsAndUnknownVersions) {
  Described described;
  EXPECT_EQ(levelsim_manager_create(nullptr, &described.manager, nullptr), LEVELSIM_NULL_ARGUMENT);
  EXPECT_EQ(described.tick({}), LEVELSIM_NULL_ARGUMENT);
  EXPECT_EQ(levelsim_scene_init(&described.scene(0), 0), LEVELSIM_BAD_VERSION);
  described.world.version = levelsim_version() + 1;
  EXPECT_EQ(described.create(), LEVELSIM_BAD_VERSION);
}

TEST(CInterface, AGuardsBitSwitchesThatGuardOff) {
  Described described;
  described.world.guards_off = 1ULL << LEVELSIM_GUARD_MAKE_ROOM | 1ULL << LEVELSIM_GUARD_STAMP_MESSAGES;
  World world;
  ASSERT_EQ(c::from_c(described.world, world), std::nullopt);
  EXPECT_FALSE(world.guards.make_room || world.guards.stamp_messages);
  EXPECT_TRUE(world.guards.never_hold && world.guards.report_failures && world.guards.hold_objects);
}

TEST(CInterface, TouchesNothingBeyondAWorldOfVersion1) {
  constexpr std::size_t end = offsetof(levelsim_world, paddings);
  Described described;
  std::memset(reinterpret_cast<char*>(&described.world) + end, 0xFF, sizeof described.world - end);
  described.world.version = 1;
  ASSERT_EQ(described.create(), LEVELSIM_OK);
  EXPECT_EQ(levelsim_manager_world(described.manager)->version, 1U);
  ASSERT_EQ(levelsim_world_init(&described.world, 1), LEVELSIM_OK);
  EXPECT_EQ(described.world.version, 1U);
  EXPECT_EQ(described.world.loading_screen, UINT32_MAX);
}

TEST(CInterface, ARefusedTickTakesNoInput) {
  const levelsim_input read{.kind = LEVELSIM_IN_READ_ENDED, .ok = 1};
  const auto work = [](std::uint32_t scene, std::uint32_t step, std::int64_t objects) {
    return levelsim_input{.kind = LEVELSIM_IN_WORK_DONE, .scene = scene, .step = step, .counts = {objects}};
  };
  const std::pair<levelsim_input, std::string> cases[] = {
      {{}, "inputs[1].kind: 0 is not from 1 to 25"},
      {{.kind = LEVELSIM_IN_PLAYER_LEFT, .player = LEVELSIM_NONE},
       "inputs[1].player: LEVELSIM_NONE is not from 0 to 65535"},
      {{.kind = LEVELSIM_IN_REPORTED}, "inputs[1].who: 0 is not from 1 to 1048575"},
      {{.kind = LEVELSIM_IN_SAVE_REQUESTED, .slot = {nullptr, 1}},
       "inputs[1].slot: is null, but its size is not 0"},
      {work(1, LEVELSIM_STEP_ACTIVATE, 1), "inputs[1]: work on a scene that is not in memory"},
      {work(0, LEVELSIM_STEP_ACTIVATE, 101), "inputs[1]: more was activated than the scene has"},
      {work(0, LEVELSIM_STEP_TEAR_DOWN, 1), "inputs[1]: more was torn down than was active"},
  };
  Described described;
  ASSERT_EQ(described.create(), LEVELSIM_OK);
  described.time.now_ns = 5;
  ASSERT_EQ(described.tick({}), LEVELSIM_OK);
  for (const auto& [input, text] : cases) {
    EXPECT_EQ(described.tick({read, input}), LEVELSIM_BAD_INPUT);
    EXPECT_EQ(described.error.text, text);
  }
  EXPECT_EQ(described.tick({work(0, LEVELSIM_STEP_ACTIVATE, 1)}), LEVELSIM_BAD_INPUT);
  ASSERT_EQ(described.tick({}), LEVELSIM_OK);
  EXPECT_EQ(described.output.command_count, 0U);
  ASSERT_EQ(described.tick({read}), LEVELSIM_OK);
  ASSERT_EQ(described.output.command_count, 2U);  // the key is spawned first
  EXPECT_EQ(described.output.commands[1].counts.objects, 40);
  described.time.now_ns = 4;
  EXPECT_EQ(described.tick({}), LEVELSIM_BAD_INPUT);
}

// Whatever the manager takes, it must answer with commands that are themselves valid.
TEST(CInterface, SurvivesAHostThatSaysAnything) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the test must repeat
  const auto below = [&](std::uint32_t count) { return static_cast<std::uint32_t>(random() % count); };
  std::set<std::uint32_t> kinds_taken;
  for (int game = 0; game < 100; ++game) {
    Described d;
    d.world.guards_off = game % 2 == 0 ? 0 : below(1U << 25U);
    d.world.flow.overlap = below(5);
    d.time.client = game % 5 == 0 ? 1 : 0;
    ASSERT_EQ(d.create(), LEVELSIM_OK);
    for (int frame = 0; frame < 400; ++frame) {
      const std::string bytes(below(20), static_cast<char>(below(12)));
      levelsim_input input{1 + below(std::variant_size_v<Input>)};
      if (below(2) == 0) input.kind = LEVELSIM_IN_READ_ENDED + below(3);
      for (std::uint32_t* field :
           {&input.player, &input.space, &input.scene, &input.who, &input.request, &input.peer, &input.step})
        *field = below(3);
      input.epoch = below(9), input.how = below(5), input.want = below(4), input.status = below(4);
      input.ok = below(2), input.enabled = below(2), input.blocking = below(2);
      input.at.x = input.from.x = below(300), input.to.x = below(300);
      input.end_ns = (input.start_ns = d.time.now_ns) + below(1'000'000'000);
      input.counts.objects = 50L * below(3);
      input.slot = input.key = input.data = {bytes.data(), bytes.size()};
      d.time.game_now_ns = d.time.now_ns += below(500'000'000);
      if (d.tick({input}) != LEVELSIM_OK) continue;
      kinds_taken.insert(input.kind);
      Wake wake;
      Commands commands;
      ASSERT_EQ(c::from_c(d.output, d.source, d.storage, wake, commands), std::nullopt) << game;
    }
  }
  EXPECT_EQ(kinds_taken.size(), std::variant_size_v<Input>);
}

TEST(BakedWorld, IsRefusedIfAnyByteIsChangedOrMissing) {
  Described described;
  const std::string baked = c::bake(described.source);
  World world;
  for (std::size_t at = 0; at < baked.size(); ++at) {
    std::string changed = baked;
    changed[at] ^= 1;
    ASSERT_NE(c::unbake(changed, world), std::nullopt) << at;
    ASSERT_NE(c::unbake(baked.substr(0, at), world), std::nullopt) << at;
  }
  ASSERT_EQ(levelsim_manager_create_baked(baked.data(), baked.size(), LEVELSIM_C_VERSION, &described.manager,
                                          nullptr),
            LEVELSIM_OK);
  EXPECT_STREQ(levelsim_manager_world(described.manager)->scenes[2].name, "yard");
}

// Version 0.2.0 baked this file.
TEST(BakedWorld, OfFormat1StillOpens) {
  std::ifstream file(LEVELSIM_ROOT "/tests/core/c/version_1.baked", std::ios::binary);
  World world;
  ASSERT_EQ(c::unbake(std::string(std::istreambuf_iterator<char>(file), {}), world), std::nullopt);
  EXPECT_EQ(world.levels[world.start_level()].name, "one");
  EXPECT_EQ(world.placement.padding, 7);
  EXPECT_TRUE(world.guards.list_before_call);
  EXPECT_FALSE(world.flow.loading_screen);
}

TEST(BakedWorld, IsCheckedEvenIfItsChecksumHolds) {
  Described described;
  World world;
  described.source.objects[ObjectId(0)].origin = SceneId(7);
  EXPECT_EQ(c::unbake(c::bake(described.source), world), "objects[0].origin: 7 is not from 0 to 2");
}

}  // namespace
}  // namespace levelsim
