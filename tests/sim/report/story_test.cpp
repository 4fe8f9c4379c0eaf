#include "sim/report/story.h"

#include <gmock/gmock.h>

#include "sim/report/wording.h"

namespace levelsim {
namespace {

class StoryTest : public testing::Test {
 protected:
  void emit(Duration at, const Happening& what) { teller.on({.time = Time(at), .what = what}, names); }

  World world;
  SceneId cave = world.scenes.add({.name = "cave"}), hall = world.scenes.add({.name = "hall"});
  Names names;
  Name p1 = names.intern("p1");
  StoryTeller teller{world, {.kind = FindingKind::late_scene, .subject = "cave", .at = Time(10s)}};
};

TEST_F(StoryTest, HasTheStepsThePhasesAndWhatConcernsTheSubject) {
  emit(0s, ev::PhaseBegan{Phase::ready});
  emit(1s, ev::Acted{.action = Action::walk, .who = p1, .at = Point{150, 10}});
  emit(2s, ev::LoadRequested{hall});
  emit(2500ms, ev::LoadRequested{cave});
  emit(2500ms, ev::FaultInjected{.fault = Fault::disk_stall, .scene = cave});
  emit(11s, ev::Bodies{cave, 2, 3});
  EXPECT_THAT(
      story_lines(teller.story(true)),
      testing::ElementsAre(" 0.000 s   phase ready", " 1.000 s > p1: walk to (150, 10)",
                           " 2.500 s   cave: load requested", " 2.500 s > fault: disk_stall on cave",
                           "10.000 s ! late_scene (cave)", "11.000 s   cave: bodies (awake 2, colliders 3)"));
  EXPECT_EQ(teller.story(false).size(), 5);
}

TEST_F(StoryTest, NamesTheMachineAndLeavesOutThoseThatDoNotMatter) {
  StoryTellers tellers(world,
                       {{.kind = FindingKind::late_scene, .subject = "cave", .at = Time(9s), .peer = "p1"},
                        {.kind = FindingKind::timeout, .subject = "p1", .at = Time(9s)}});
  const Name host = names.intern("host");
  for (const Event& event :
       {Event{Time(1s), 0, {}, ev::Loaded{cave}}, Event{Time(2s), 0, p1, ev::Loaded{cave}},
        Event{Time(3s), 0, p1, ev::Sent{host, 4}},
        Event{Time(4s), 0, {}, ev::Disconnected{p1, Parting::silent}}}) {
    tellers.on(event, names);
  }
  EXPECT_THAT(story_lines(tellers.story(0)),
              testing::ElementsAre("2.000 s   cave: loaded, on p1's machine", "9.000 s ! late_scene (cave)"));
  EXPECT_THAT(
      story_lines(tellers.story(1)),
      testing::ElementsAre("2.000 s   cave: loaded, on p1's machine",
                           "4.000 s   disconnected from p1: nothing was heard", "9.000 s ! timeout (p1)"));
}

TEST_F(StoryTest, StaysShortAndSaysWhatItLeavesOut) {
  for (int i = 1; i <= 2000; ++i) {
    emit(i * 10ms, ev::Acted{.action = Action::restart});
    emit(i * 10ms, ev::Active{cave});
  }
  const Story story = teller.story(true);
  EXPECT_LT(story.size(), 64);
  EXPECT_EQ(story.front().text, "(970 earlier steps)");
  EXPECT_EQ(story.back().text, "(990 later steps)");
}

}  // namespace
}  // namespace levelsim
