#include "sim/check/game/ways.h"

#include <gtest/gtest.h>

namespace levelsim::check {
namespace {

TEST(WayFinder, BlamesTheControlThatBeganEachLoadAndNotWhatCameDuringIt) {
  Names names;
  GameState state;
  WayFinder finder;
  GameCoverage coverage;
  const auto emit = [&](Duration at, const Happening& what) {
    const Event event{.time = Time(at), .what = what};
    state.on(event, names);
    finder.on(event, names, state, coverage);
  };
  const auto name = [&](const char* text) { return names.intern(text); };
  emit(0s, ev::LevelAdded{name("title"), 1});
  emit(0s, ev::LevelAdded{.level = name("title"), .copy = 1, .main = true});
  emit(1s, ev::Played{GameStep::press, name("Start"), name("menu:/Start")});
  emit(2s, ev::Played{GameStep::send, name("jump")});
  emit(2s, ev::LevelAdded{name("yard"), 2});
  emit(3s, ev::LevelAdded{name("sky"), 3});
  emit(5s, ev::FileRequested{name("stairs")});
  emit(5s, ev::Crossed{name("Door"), name("yard:/Door"), true});
  emit(9s, ev::Played{GameStep::press, name("Resume"), name("menu:/Resume")});
  emit(9s, ev::LevelAdded{name("stairs"), 4});
  const decltype(coverage.ways) expected{{"", {{"title", {{"", 1}}}}},
                                         {"title", {{"yard", {{"Start", 1}}}}},
                                         {"yard", {{"sky", {{"", 1}}}, {"stairs", {{"Door", 1}}}}}};
  EXPECT_EQ(coverage.ways, expected);
}

}  // namespace
}  // namespace levelsim::check
