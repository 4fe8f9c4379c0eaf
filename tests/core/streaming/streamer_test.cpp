#include <gtest/gtest.h>

#include "instant_host.h"

namespace levelsim {
namespace {

Input script_needs(int scene, Want want) { return in::ScriptNeeds{0, SceneId(scene), want, false}; }

void join(InstantHost& host) {
  host.tell(in::PlayerArriving{PlayerId(0), {open_world, {10, 10}}, Arrival::join});
  host.settle();
}

World slow_teardown() {
  World world = row_of_rooms(2);
  world.streaming.teardown = Slicing{.mode = Slicing::Mode::per_frame, .per_frame = 50};
  world.streaming.unload = {Hysteresis::Form::after, 0s};
  return world;
}

TEST(Streamer, ASceneThatIsWantedOnlyAsLoadedIsTornDownAndComesBackWithoutARead) {
  InstantHost host(slow_teardown());
  join(host);
  host.tell(script_needs(1, Want::active));
  host.settle();
  host.tell(script_needs(1, Want::loaded));
  EXPECT_EQ(only<cmd::Work>(host.frame()).at(0).step, Step::tear_down);
  host.tell(script_needs(1, Want::active));
  const Commands commands = host.frame();
  EXPECT_TRUE(only<cmd::Read>(commands).empty());
  EXPECT_EQ(only<cmd::Work>(commands).at(0).counts, Counts{50});
}

TEST(Streamer, PutsRightATeardownThatItDidNotOrder) {
  InstantHost host(row_of_rooms(1));
  join(host);
  host.tell(in::WorkDone{SceneId(0), Step::tear_down, {30}});
  EXPECT_EQ(only<cmd::Work>(host.frame()).at(0).counts, Counts{30});
}

}  // namespace
}  // namespace levelsim
