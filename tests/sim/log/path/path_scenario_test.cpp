#include "sim/log/path/path_recorder.h"

#include <sstream>

#include "sim/base/text.h"
#include "sim/script/scenario_file.h"
#include "sim/world/world_file.h"
#include "tests/sim/log/logged.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using logs::PathStep;

logs::RecordedPath path_in(const std::string& log, const WorldFile& world, double tolerance = 0.2) {
  const levelsim::Setup setup(world);
  logs::PathRecorder recorder(setup, tolerance);
  check_text(log, world, {.observer = [&](const Event& event, const Names& names, bool is_implied) {
               recorder.on(event, names, is_implied);
             }});
  return recorder.finish();
}

Strings told(const logs::RecordedPath& path, bool with_times = true) {
  Strings lines;
  for (const PathStep& step : path.steps) {
    if (step.verb == PathStep::Verb::arrived || step.verb == PathStep::Verb::finish) continue;
    std::string& line = lines.emplace_back(with_times ? to_text(step.time) + " " : "");
    line.append(name_of(step.verb)).append(step.name.empty() ? "" : " ").append(step.name);
    if (step.at) line.append(" ").append(to_text(*step.at));
    if (step.speed > 0) line.append(" at ").append(std::to_string(std::lround(step.speed)));
  }
  return lines;
}

TEST(LogPath, PositionsBecomeFewLegsAtTheirOwnSpeeds) {
  Strings lines;
  for (int frame = 0; frame <= 300; ++frame) {
    const double time = frame / 50.0, x = 10 + 7 * std::min(time, 2.0), y = 2 + 3 * std::max(time - 4, 0.0);
    lines.push_back(std::to_string(1000 + time) + " moved who=p1 to=[" + std::to_string(x) + "," +
                    std::to_string(y) + "]");
  }
  lines.insert(lines.end(), {"1006.02 moved who=p1 to=[150,10]", "1007 left who=p1"});
  EXPECT_EQ(told(path_in(log_of(lines), corridor_world(), 0.01)),
            (Strings{"0 s join p1 (10, 2)", "0 s walk p1 (24, 2) at 7", "4 s walk p1 (24, 8) at 3",
                     "6.02 s teleport p1 (150, 10)", "7 s leave p1"}));
}

TEST(LogPath, ALegStaysNearEveryPositionThatItReplaces) {
  constexpr double tolerance = 0.5;
  const auto position = [](int frame) {
    return Point{30 * std::cos(frame / 100.0), 30 * std::sin(frame / 70.0), 0};
  };
  logs::LegMerger merger(position(0), Time(), tolerance);
  int legs = 0;
  for (int frame = 1; frame < 2000; ++frame) {
    const std::optional<Leg> leg = merger.add(position(frame), Time(frame * 20ms));
    legs += leg ? 1 : 0;
    for (Time time = leg ? leg->start : never; leg && time <= leg->end; time += 20ms) {
      const Point stray = leg->at(time) - position(static_cast<int>(time.time_since_epoch() / 20ms));
      ASSERT_LE(std::max(std::abs(stray.x), std::abs(stray.y)), tolerance + 1e-9);
    }
  }
  EXPECT_GT(legs, 10);
  EXPECT_LT(legs, 100);
}

TEST(LogPath, PhasesStandForRequestsAndPointsLoseTheirOffset) {
  const Strings lines{"0 placed level=one",
                      "1 joined who=p1 at=[50,10]",
                      "2 phase phase=transition.pre",
                      "3 placed level=two offset=[0,50]",
                      "4 phase phase=transition.main",
                      "5 phase phase=ready",
                      "6 moved who=p1 from=[50,60] to=[90,60] until_us=8e6",
                      "7 phase phase=restart.notice",
                      "7 phase phase=restart.main"};
  EXPECT_EQ(told(path_in(log_of(lines), corridor_world({"start=one"}))),
            (Strings{"1 s join p1 (50, 10)", "2 s transition two", "5 s ready", "6 s walk p1 (70, 10) at 20",
                     "7 s restart"}));
}

// What each player did, apart from the others, and how long all of it took.
struct Playback {
  std::map<std::string, std::vector<PathStep>> steps;
  Time end;
};

Playback playback_of(const std::string& log, const WorldFile& world) {
  Playback playback;
  for (const PathStep& step : path_in(log, world).steps) {
    if (step.verb != PathStep::Verb::ready && step.verb != PathStep::Verb::finish)
      playback.steps[step.name].push_back(step);
    if (step.verb != PathStep::Verb::finish) playback.end = step.time;
  }
  return playback;
}

Playback played_again(const std::string& log, const std::string& world, const Overrides& overrides) {
  const WorldFile file = read_world(world);
  const Scratch scratch;
  const std::string text = logs::path_scenario(path_in(log, file), file.world, {.world = world});
  const Scenario scenario = read_scenario(scratch.write("path.lua", text), overrides);
  return playback_of(play_and_log(scenario).log, *scenario.setup);
}

void expect_same_path(const Playback& again, const Playback& first) {
  ASSERT_EQ(again.steps.size(), first.steps.size());
  for (const auto& [name, steps] : first.steps) {
    const std::vector<PathStep>& others = again.steps.at(name);
    ASSERT_EQ(others.size(), steps.size())
        << testing::PrintToString(told({others})) << testing::PrintToString(told({steps}));
    for (std::size_t i = 0; i < steps.size(); ++i) {
      EXPECT_EQ(others[i].verb, steps[i].verb) << name << i;
      EXPECT_EQ(others[i].level, steps[i].level) << name << i;
      EXPECT_LT(length(others[i].at.value_or(Point{}) - steps[i].at.value_or(Point{})), 1) << name << i;
      EXPECT_NEAR(others[i].speed, steps[i].speed, steps[i].speed / 20) << name << i;
    }
  }
}

TEST(LogPath, PlaysAgainWithTheSameShapeAndLaterOnASlowerDisk) {
  const std::pair<const char*, const char*> stories[] = {
      {"corridor", R"(local a, b = sim:join("a \"1\"", { speed = 14 }), sim:join("b", { at = { 5, 5 } })
         sim:spawn(function() b:walk_to({ 5, 15 }) b:die() sim:wait("1s") b:respawn({ 9, 9 }) b:leave() end)
         a:walk_to({ 20, 2 }) sim:wait("2s") a:teleport({ 190, 10 }) a:look({ 3, 0 }) a:walk_to({ 150, 18 }))"},
      {"levels", R"(local a = sim:join("a") a:walk_to({ 15, 15 }) sim:transition("dock") sim:wait_ready()
         a:walk_to({ 60, 30 }) sim:restart() sim:wait_ready() a:walk_to({ 90, 5 }))"},
      {"portals", R"(local a = sim:join("a") sim:wait("1s") a:walk_to("green") sim:wait("1s") a:leave())"}};
  for (const auto& [name, story] : stories) {
    SCOPED_TRACE(name);
    const std::string world = std::string(LEVELSIM_ROOT
                                          "/scenarios"
                                          "/systems/worlds/") +
                              name + ".yaml";
    const Scratch scratch;
    const Scenario original = read_scenario(scratch.write(
        "story.lua", "return { world = [[" + world + "]], run = function(sim) " + story + " end }"));
    const std::string log = play_and_log(original).log;
    const Playback first = playback_of(log, *original.setup), same = played_again(log, world, {});
    expect_same_path(same, first);
    EXPECT_LT(std::chrono::abs(same.end - first.end), 300ms);
    const Playback slower =
        played_again(log, world, {.sets = {"platform.disk.latency=3s", "flow.timeout=none"}});
    expect_same_path(slower, first);
    EXPECT_GT(slower.end, first.end + 2s);
  }
}

}  // namespace
}  // namespace levelsim
