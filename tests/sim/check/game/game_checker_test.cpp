#include "sim/check/game/game_checker.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A real game's run written out, first as calm play and then as the run that is judged.
class GameChecks : public testing::Test {
 protected:
  GameChecks() {
    town = world.scenes.add({.name = "town"});
    calm.begin_run();
  }

  void calmly(Duration time, std::initializer_list<Happening> events) {
    for (const Happening& what : events) calm.learn({Time(time), time / 20ms, {}, what}, names);
  }
  void at(Duration time, std::initializer_list<Happening> events) {
    for (const Happening& what : events) checker.on({Time(time), time / 20ms, {}, what});
  }
  void in_both(Duration time, std::initializer_list<Happening> events) {
    calmly(time, events);
    at(time, events);
  }

  Name name(std::string_view text) { return names.intern(text); }
  ev::LevelAdded main_scene(std::string_view file, std::int64_t copy) {
    return {name(file), copy, name("/main"), true};
  }
  // Its ground is 100 wide.
  ev::LevelAdded zone(std::string_view file, std::int64_t copy, double x) {
    return {.level = name(file),
            .copy = copy,
            .object = name("/zone"),
            .at = {x, 0},
            .low = {x, 0},
            .high = {x + 100, 100}};
  }
  ev::LevelRemoved removed(std::int64_t copy) { return {name("any"), copy}; }
  ev::PlayerSeen player_at(double x, std::int64_t copies = 1, bool jumped = false) {
    return {name("hero"), copies, {x, 50}, {2, 2}, jumped};
  }
  ev::Played step() { return {GameStep::press, name("Play"), name("Play")}; }
  void add_town(Duration time, Duration cost) {
    const std::array causes{Cause{town, WorkKind::objects, 1000, cost}};
    at(time + cost, {ev::Frames{Time(time), 1, cost, cost, 0, causes}});
  }

  // Each as "kind subject", with a question mark for a warning.
  std::vector<std::string> found() {
    at(1h, {ev::Ended{}});
    result = checker.result(calm);
    std::vector<std::string> all;
    all.reserve(result.findings.size());
    for (const Finding& finding : result.findings)
      all.push_back(std::string(name_of(finding.kind)) + " " + finding.subject +
                    (finding.severity == Severity::warning ? "?" : ""));
    return all;
  }

  World world;
  SceneId town;
  Platform platform{.frame = {.rate = 50}};
  Names names;
  check::CalmPlay calm;
  GameChecker checker{world, platform, names};
  RunResult result;
};

TEST_F(GameChecks, ACoverThatStaysIsALockUnlessCalmPlayEndsSoToo) {
  const ev::Stuck stuck{Obstacle::covered, name("/Fader"), name("fader.gd:31")};
  in_both(0s, {main_scene("forest", 1), ev::Booted{}});
  at(2s, {ev::Covered{name("/Fader")}});
  at(50s, {stuck});
  EXPECT_THAT(found(), ElementsAre("soft_lock /Fader"));
  EXPECT_THAT(result.findings[0].message,
              HasSubstr("at 2 s: the screen stayed covered by /Fader (fader.gd:31)"));
  calmly(20s, {stuck});
  EXPECT_THAT(found(), ElementsAre("soft_lock /Fader?"));
}

TEST_F(GameChecks, ALoadingScreenIsALockAndTheCreditsAreNot) {
  in_both(0s, {main_scene("still", 1)});
  at(50s, {ev::Stuck{Obstacle::waiting}});
  EXPECT_THAT(found(), IsEmpty());
  calmly(1s, {removed(1), main_scene("forest", 2)});
  EXPECT_THAT(found(), ElementsAre("soft_lock still"));
}

TEST_F(GameChecks, APauseFarFromAnyTransitionMayBeTheEnding) {
  at(0s, {main_scene("forest", 1), ev::Booted{}});
  at(30s, {ev::Halted{true}});
  at(80s, {ev::Stuck{Obstacle::paused, {}, name("hero.gd:9")}});
  EXPECT_THAT(found(), ElementsAre("soft_lock hero.gd:9?"));
}

TEST_F(GameChecks, TwoCopiesOfALevelCountOnlyInOnePlaceAndIfTheyLast) {
  at(0s, {main_scene("world", 1), zone("road", 2, 0), zone("road", 3, 100), zone("hall", 4, 200)});
  at(1s, {zone("hall", 5, 200)});
  at(2s, {removed(4)});
  EXPECT_THAT(found(), IsEmpty());
  at(2h, {zone("hall", 6, 200)});
  at(3h, {ev::Rested{}});
  EXPECT_THAT(found(), ElementsAre("duplicate hall"));
}

TEST_F(GameChecks, ASecondPlayerMayJoinButNotComeWithALevel) {
  in_both(0s, {main_scene("world", 1), player_at(0)});
  in_both(5s, {zone("hall", 2, 0), player_at(0, 2)});
  EXPECT_THAT(found(), ElementsAre("duplicate hero"));
  calmly(9s, {player_at(0, 1)});
  calmly(10s, {player_at(0, 2)});
  EXPECT_THAT(found(), IsEmpty());
}

class GameChecksWithAFarm : public GameChecks {
 protected:
  GameChecksWithAFarm() {
    in_both(0s, {main_scene("valley", 1), player_at(-50)});
    calmly(1s, {zone("farm", 2, 0)});
    calmly(2s, {player_at(50), ev::Rested{}});
  }
};

TEST_F(GameChecksWithAFarm, WalkingOntoGroundThatIsNotThereIsLate) {
  at(2s, {player_at(50)});
  at(5s, {zone("farm", 2, 0)});
  EXPECT_THAT(found(), ElementsAre("late_scene farm"));
  EXPECT_EQ(result.findings[0].amount, 3s);
}

TEST_F(GameChecksWithAFarm, GroundThatCalmPlayDoesWithoutIsNotLate) {
  calmly(9s, {removed(2), ev::Rested{}});
  at(2s, {player_at(50)});
  EXPECT_THAT(found(), IsEmpty());
}

TEST_F(GameChecksWithAFarm, AnotherRoomInItsPlaceIsNotLate) {
  at(1s, {zone("barn", 2, -60)});
  at(2s, {player_at(50)});
  EXPECT_THAT(found(), IsEmpty());
}

TEST_F(GameChecksWithAFarm, BeingPutThereIsNotLate) {
  at(2s, {player_at(50, 1, true)});
  at(3s, {player_at(55)});
  EXPECT_THAT(found(), IsEmpty());
}

TEST_F(GameChecks, OrphansThatGrowWithEachTripLeak) {
  for (int visit = 1; visit <= 4; ++visit) {
    EXPECT_THAT(checker.result(calm).findings, IsEmpty());
    at(visit * 1s, {removed(visit - 1), main_scene("cellar", visit),
                    ev::Counted{10, std::int64_t{29} * visit, name("pantry")}});
  }
  EXPECT_THAT(found(), ElementsAre("leak orphans"));
}

TEST_F(GameChecks, ACacheOfNewRoomsAndASpawnerDoNotLeak) {
  for (int visit = 1; visit <= 6; ++visit)
    at(visit * 1s, {ev::FileLoaded{name(std::to_string(visit))}, ev::Counted{10, std::int64_t{29} * visit}});
  for (int visit = 7; visit <= 12; ++visit) at(visit * 1s, {ev::Counted{visit, 0}});
  EXPECT_THAT(found(), IsEmpty());
}

TEST_F(GameChecks, ALongFrameIsLoadTimeBehindACoverOrInASwapAndElseAHitch) {
  at(0s, {main_scene("road", 1), player_at(0), ev::Booted{}});
  at(1s, {ev::Covered{name("/Fader")}});
  add_town(2s, 300ms);
  at(3s, {ev::Covered{}});
  at(5s, {removed(1), main_scene("road", 2)});
  add_town(5s, 200ms);
  add_town(9s, 100ms);
  EXPECT_THAT(found(), ElementsAre("hitch town"));
  EXPECT_EQ(result.frames.worst.cost, 100ms);
  EXPECT_EQ(result.game->load_times.at("town"), 300ms);
}

TEST_F(GameChecks, AHitchByAssumedCostsFailsOnlyIfItIsFarOverBudget) {
  platform.assumed[WorkKind::objects] = true;
  at(0s, {ev::Booted{}});
  add_town(2s, 50ms);
  add_town(4s, 70ms);
  EXPECT_THAT(found(), ElementsAre("hitch town?", "hitch town"));
}

TEST_F(GameChecks, OnlyAScriptsOwnErrorFails) {
  at(1s, {ev::GameError{name("a.gd:1"), name("null"), ErrorSource::script},
          ev::GameError{name("a.gd:2"), name("null"), ErrorSource::headless}});
  EXPECT_THAT(found(), ElementsAre("script_error a.gd:1", "script_error a.gd:2?"));
}

TEST_F(GameChecks, ASplashScreenIsNoTransition) {
  at(0s, {main_scene("splash", 1)});
  at(3s, {removed(1), main_scene("menu", 2), ev::Booted{}});
  EXPECT_FALSE(checker.result(calm).game->has_transition);
  at(5s, {removed(2), main_scene("forest", 3)});
  EXPECT_TRUE(checker.result(calm).game->has_transition);
}

TEST_F(GameChecks, AShaderIsOpaqueAsItLookedWhenTheSceneChanged) {
  const auto looks = [&](const char* object, const char* look) {
    return ev::Shaded{name(object), name(look)};
  };
  calmly(0s, {main_scene("menu", 1), looks("/Veil", "0"), looks("/Crt", "1")});
  calmly(1s, {step()});
  calmly(2s, {looks("/Veil", "1"), removed(1)});
  EXPECT_TRUE(calm.is_opaque("/Veil", "1"));
  EXPECT_FALSE(calm.is_opaque("/Veil", "0"));
  EXPECT_FALSE(calm.is_opaque("/Crt", "1"));
}

}  // namespace
}  // namespace levelsim
