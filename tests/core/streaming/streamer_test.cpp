#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "instant_host.h"

namespace levelsim {
namespace {

Input script_needs(int scene, Want want) { return in::ScriptNeeds{0, SceneId(scene), want, false}; }

void join(InstantHost& host) {
  host.tell(in::PlayerArriving{PlayerId(0), {open_world, {10, 10}}, Arrival::join});
  host.settle();
}

TEST(Streamer, NewsThatASceneIsActiveOrGoneNeedsNoTick) {
  World world = row_of_rooms(2);
  world.streaming.activation = {.mode = Slicing::Mode::per_frame, .per_frame = 50};
  world.streaming.teardown = Slicing{.mode = Slicing::Mode::all_at_once};
  world.streaming.unload = {Hysteresis::Form::after, 0s};
  InstantHost host(world);
  join(host);

  host.tell(script_needs(1, Want::active));
  for (int frame = 0; frame < 3; ++frame) {  // the read and two slices
    ASSERT_FALSE(host.spare_a_tick());
    EXPECT_FALSE(host.frame().empty());
  }
  EXPECT_TRUE(host.spare_a_tick());
  EXPECT_EQ(host.wake.at, never);

  host.tell(script_needs(1, Want::none));
  EXPECT_EQ(only<cmd::Unload>(host.frame()).size(), 1U);
  EXPECT_TRUE(host.spare_a_tick());
  host.tell(script_needs(1, Want::active));
  EXPECT_EQ(only<cmd::Read>(host.frame()).size(), 1U);
}

RC_GTEST_PROP(Streamer, ASparedTickWouldHaveGivenNoCommandAndTheSameWake, ()) {
  const auto below = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
  World world = row_of_rooms(4);
  world.streaming.activation = {.mode = Slicing::Mode::per_frame, .per_frame = 50 + 70 * below(3)};
  if (below(2) == 0) world.streaming.teardown = Slicing{.mode = Slicing::Mode::all_at_once};
  world.streaming.unload = {Hysteresis::Form::after, below(4) * 30ms};
  world.engine.one_at_a_time = below(2) == 0;
  InstantHost ticked(world), spared(world);
  join(ticked);
  join(spared);
  const auto kinds = [](const Commands& commands) {
    std::vector<std::size_t> all;
    for (const Command& command : commands) all.push_back(command.index());
    return all;
  };
  for (int frame = 0; frame < 100; ++frame) {
    if (below(3) == 0) {
      const Input input =
          script_needs(1 + below(3), std::array{Want::none, Want::loaded, Want::active}.at(below(3)));
      ticked.tell(input);
      spared.tell(input);
    }
    RC_ASSERT(kinds(ticked.frame()) == kinds(spared.spare_a_tick() ? Commands{} : spared.frame()));
    RC_ASSERT(static_cast<bool>(ticked.wake.at == spared.wake.at && ticked.copies == spared.copies));
  }
}

}  // namespace
}  // namespace levelsim
