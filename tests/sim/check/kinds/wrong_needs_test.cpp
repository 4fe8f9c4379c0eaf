#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Recounting : public WrittenRun {
 protected:
  Recounting() { policy = NeedsPolicy::world; }

  void add_switcher() {
    world.switchers.add({"to_yard", open_world, yard, {Box::flat(60, 0, 62, 20), Box::flat(70, 0, 72, 20)}});
  }
  VolumeId add_volume(Usage usage = Usage::load_and_show) {
    return world.volumes.add({"mouth", open_world, Box::flat(60, 0, 200, 20), {cave}, usage});
  }
  void begin(double x = 50) {
    bring_up(0s, {hall, cave, yard});
    at(0s, {join(p1, x)});
  }
};

TEST_F(Recounting, TheDriverHasTwoFramesToNoticeACrossing) {
  add_volume();
  // The crossing at 1.01 s is first seen by the frame at 1.02 s.
  for (const Duration told : {1020ms, 1060ms, 1080ms}) {
    begin();
    at(0s, {walk(p1, 49.9, 69.9, 2s)});
    at(told, {need(cave, p1)});
    EXPECT_EQ(end(3s), std::vector<std::string>(told < 1080ms ? 0 : 1, "wrong_needs cave"));
  }
  EXPECT_EQ(run_result.findings[0].message,
            "wrong needs at 1.01 s: by the world's triggers p1 needs cave to be active, but for 70 ms the "
            "game acted as if p1 does not need cave");
}

TEST_F(Recounting, OneLongFrameIsOneFrameAndMayMissAVisit) {
  world.volumes.add({"slit", open_world, Box::flat(55, 0, 58, 20), {yard}});
  add_volume();
  begin();
  at(0s, {walk(p1, 50, 70, 2s)});
  say({Time(5s), 1, {}, need(cave, p1)});
  EXPECT_THAT(end(6s), IsEmpty());
}

TEST_F(Recounting, AForeignPolicyIsExempt) {
  policy = NeedsPolicy::foreign;
  begin();
  at(0s, {need(yard, p1)});
  EXPECT_THAT(end(1s), IsEmpty());
}

TEST_F(Recounting, EachUsageHasItsWant) {
  const VolumeId volume = add_volume();
  for (const auto& [usage, want] : {std::pair(Usage::load, Want::kept),
                                    {Usage::block, Want::kept},
                                    {Usage::load_hidden, Want::loaded},
                                    {Usage::block_and_show, Want::active}}) {
    world.volumes[volume].usage = usage;
    for (const Want told : {Want::kept, Want::loaded, Want::active}) {
      begin(70);
      at(0s, {need(cave, p1, told)});
      EXPECT_EQ(end(0s).empty(), told == want);
    }
  }
}

TEST_F(Recounting, VolumesFollowTheViewpointAndTheirSwitch) {
  const VolumeId volume = add_volume();
  begin();
  at(1s, {ev::Viewpoint{p1, {15, 0}}, need(cave, p1)});
  at(2s, {ev::VolumeSwitched{volume, false}, release(cave, p1)});
  at(3s, {ev::Viewpoint{p1, {}}, ev::VolumeSwitched{volume, true}});
  EXPECT_THAT(end(4s), IsEmpty());
}

TEST_F(Recounting, NeighboursGoByDepthAndTheSceneStoodInMayBeLeftToItsTriggers) {
  world.scenes[cave].neighbours = {hall, yard};
  world.streaming.neighbours = {2, 1};
  begin();
  at(0s, {need(cave, p1), need(yard, p1, Want::loaded)});
  at(1s, {join(p2, 50), need(hall, p2), need(cave, p2), need(yard, p2)});
  EXPECT_THAT(end(2s), ElementsAre("wrong_needs yard"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("p2 needs yard"));
}

TEST_F(Recounting, ARadiusLoadsAndThenActivates) {
  world.streaming.radius = {40, 20};
  begin();
  at(0s, {need(hall, p1), walk(p1, 50, 90, 4s)});
  at(1s, {need(cave, p1, Want::loaded)});
  at(3s, {need(cave, p1)});
  EXPECT_THAT(end(5s), IsEmpty());
}

TEST_F(Recounting, GatesCountInOrderAtAnySpeed) {
  add_switcher();
  begin();
  at(0s, {walk(p1, 50, 66, 1s)});
  at(1s, {walk(p1, 66, 50, 2s)});
  at(2s, {walk(p1, 50, 80, 2001ms)});
  at(2020ms, {need(yard, p1)});
  at(3s, {walk(p1, 80, 66, 4s)});
  at(5s, {walk(p1, 61, 61, 5s), release(yard, p1)});
  EXPECT_THAT(end(6s), IsEmpty());

  world.guards.swept_gates = false;
  begin();
  at(2s, {walk(p1, 50, 80, 2001ms)});
  EXPECT_THAT(end(3s), ElementsAre("wrong_needs yard"));
  EXPECT_THAT(run_result.findings[0].advice, HasSubstr("guards.swept_gates"));
}

TEST_F(Recounting, AnArrivalGetsTheSwitchersOfAWalkAndDeathClearsThem) {
  add_switcher();
  const ev::Arriving teleport{p1, Arrival::teleport, open_world, {150, 10}};
  begin();
  at(1s, {teleport, need(yard, p1)});
  at(2s, {ev::Arrived{p1, open_world, teleport.at}});
  at(3s, {ev::Died{p1}, release(yard, p1)});
  EXPECT_THAT(end(4s), IsEmpty());

  begin();
  at(1s, {teleport});
  EXPECT_THAT(end(2s), ElementsAre("wrong_needs yard"));
}

TEST_F(Recounting, WhoeverLeavesMustLetGo) {
  begin();
  at(0s, {need(hall, p1)});
  at(1s, {ev::Left{p1}});
  EXPECT_THAT(end(2s), ElementsAre("wrong_needs hall"));

  begin();
  at(0s, {need(hall, p1)});
  at(1s, {ev::PowerCut{}});
  EXPECT_THAT(end(2s), IsEmpty());
}

}  // namespace
}  // namespace levelsim
