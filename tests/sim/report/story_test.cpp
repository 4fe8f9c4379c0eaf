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
  StoryTeller teller{world, {{.kind = FindingKind::late_scene, .subject = "cave", .at = Time(10s)}}};
};

TEST_F(StoryTest, HasTheStepsThePhasesAndWhatConcernsTheSubject) {
  emit(0s, ev::PhaseBegan{Phase::ready});
  emit(1s, ev::Acted{.action = Action::walk, .who = p1, .at = Point{150, 10}});
  emit(2s, ev::LoadRequested{hall});
  emit(2500ms, ev::LoadRequested{cave});
  emit(2500ms, ev::FaultInjected{.fault = Fault::disk_stall, .scene = cave});
  emit(11s, ev::Bodies{cave, 2, 3});
  EXPECT_THAT(story_lines(teller.story(0)),
              testing::ElementsAre(" 0.000 s   phase ready", " 1.000 s > p1: walk to (150, 10)",
                                   " 2.500 s   driver: load cave", " 2.500 s > fault: disk_stall on cave",
                                   "10.000 s ! late_scene (cave)",
                                   "11.000 s   cave: 2 bodies awake, 3 colliders on"));
  EXPECT_EQ(teller.story(0, false).size(), 5);
}

TEST_F(StoryTest, NamesTheMachineAndLeavesOutThoseThatDoNotMatter) {
  StoryTeller tellers(world,
                      {{.kind = FindingKind::late_scene, .subject = "cave", .at = Time(9s), .peer = "p1"},
                       {.kind = FindingKind::timeout, .subject = "p1", .at = Time(9s)}});
  const Name host = names.intern("host");
  for (const Event& event :
       {Event{Time(1s), 0, {}, ev::Loaded{cave}}, Event{Time(2s), 0, p1, ev::Loaded{cave}},
        Event{Time(3s), 0, p1, ev::Sent{host, 4, 6_MB}},
        Event{Time(4s), 0, {}, ev::Disconnected{p1, Parting::silent}}}) {
    tellers.on(event, names);
  }
  EXPECT_THAT(story_lines(tellers.story(0)),
              testing::ElementsAre("2.000 s   cave: loaded, on p1's machine", "9.000 s ! late_scene (cave)"));
  EXPECT_THAT(
      story_lines(tellers.story(1)),
      testing::ElementsAre("2.000 s   cave: loaded, on p1's machine",
                           "3.000 s   sent to host: a message of 6 MB, on p1's machine",
                           "4.000 s   disconnected from p1: nothing was heard", "9.000 s ! timeout (p1)"));
}

TEST_F(StoryTest, HasTheLevelTheDriversCommandsAndTheLoggedLines) {
  const LevelId crypt = world.levels.add({.name = "crypt"});
  StoryTeller own(world, {{.kind = FindingKind::assertion, .subject = "in the hall", .at = Time(9s)}});
  own.on({.time = Time(1s), .what = ev::Entered{crypt}}, names);
  for (int i = 0; i < 20; ++i) own.on({.time = Time(2s), .what = ev::PhaseBegan{Phase::ready}}, names);
  own.on({.time = Time(3s), .what = ev::UnloadRequested{hall}}, names);
  own.on({.time = Time(4s), .what = ev::Logged{p1, names.intern("a.lua:7"), names.intern("hp 3")}}, names);
  own.on({.time = Time(20s), .what = ev::LoadRequested{hall}}, names);
  const std::vector<std::string> lines = story_lines(own.story(0));
  EXPECT_EQ(lines.front(), "1.000 s   driver: enter the level crypt");
  EXPECT_THAT(std::vector(lines.end() - 3, lines.end()),
              testing::ElementsAre("3.000 s   driver: unload hall", "4.000 s # hp 3 (a.lua:7)",
                                   "9.000 s ! assertion (in the hall)"));
}

TEST_F(StoryTest, HasWhatTheMessagesOfItsOwnConnectionSay) {
  StoryTeller own(world,
                  {{.kind = FindingKind::early_message, .subject = "cave", .at = Time(9s), .peer = "p1"}});
  const Name host = names.intern("host"), p2 = names.intern("p2");
  const std::string_view cores("\1\4\1\3", 4);  // version 1, and a need of the first scene as active
  for (const Event& event : {Event{Time(1s), 0, {}, ev::Sent{p1, 0, {9}, true, "open gate"}},
                             Event{Time(1s), 0, {}, ev::Sent{p2, 0, {5}, true, "hello"}},
                             Event{Time(2s), 0, p1, ev::Received{host, 0}},
                             Event{Time(3s), 0, p1, ev::Sent{host, 0, {4}, true, cores}}}) {
    own.on(event, names);
  }
  EXPECT_THAT(story_lines(own.story(0, false)),
              testing::ElementsAre(R"(1.000 s   sent to p1: "open gate")",
                                   R"(2.000 s   received from host: "open gate", on p1's machine)",
                                   R"(3.000 s   sent to host: "I need cave", on p1's machine)"));
  EXPECT_EQ(own.story(0)[1].machine, "p1");
}

TEST_F(StoryTest, StaysShortAndSaysWhatItLeavesOut) {
  for (int i = 1; i <= 2000; ++i) {
    emit(i * 10ms, ev::Acted{.action = Action::restart});
    emit(i * 10ms, ev::Active{cave});
  }
  const Story story = teller.story(0);
  EXPECT_LT(story.size(), 64);
  EXPECT_EQ(story.front().text, "(970 earlier steps)");
  EXPECT_EQ(story.back().text, "(990 later steps)");
}

}  // namespace
}  // namespace levelsim
