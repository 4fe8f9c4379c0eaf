#include "tests/sim/check/written_run.h"

namespace levelsim {

WrittenRun::WrittenRun() {
  file.platform.frame = {.rate = 50, .base = 10ms};
  const SpaceId in_one = world.spaces.add({"one", one}), in_two = world.spaces.add({"two", two});
  const auto add = [&](const char* name, SpaceId space, double x) {
    world.scenes.add({.name = name, .space = space, .bounds = Box::flat(x, 0, x + 100, 20), .memory = 10_MB});
  };
  add("hall", open_world, 0);
  add("cave", open_world, 100);
  add("yard", open_world, 200);
  add("one_main", in_one, 0);
  add("two_main", in_two, 0);
  world.scenes.add({.name = "art", .space = in_two, .level = two});
  world.scenes[one_main].level = world.levels.add({"one", in_one, one_main});
  world.scenes[two_main].level = world.levels.add({"two", in_two, two_main, {art}});
  world.start = hall;
}

void WrittenRun::say(const Event& event) {
  if (!checker_) checker_.emplace(setup_.emplace(file), names, policy, core);
  checker_->on(event);
}

void WrittenRun::at(Duration time, std::initializer_list<Happening> events) {
  for (const Happening& what : events) say({Time(time), time / 20ms, {}, what});
}

std::vector<std::string> WrittenRun::end(Duration time, Ending how) {
  at(time, {ev::Ended{how, how == Ending::outlasted}});
  run_result = checker_->take_result();
  checker_.reset();
  std::vector<std::string> found;
  for (const Finding& one_found : run_result.findings) {
    EXPECT_THAT(one_found.advice, testing::EndsWith("."));
    found.push_back(std::string(name_of(one_found.kind)) + " " + one_found.subject +
                    (one_found.severity == Severity::warning ? " warning" : "") +
                    (one_found.injected ? " injected" : ""));
  }
  return found;
}

const Finding& WrittenRun::finding(FindingKind kind) const {
  const auto found = std::ranges::find(run_result.findings, kind, &Finding::kind);
  if (found == run_result.findings.end()) throw std::logic_error("no such finding");
  return *found;
}

void WrittenRun::bring_up(Duration time, std::initializer_list<SceneId> scenes) {
  for (const SceneId scene : scenes) {
    at(time, {ev::Needed{scene, everyone, Holder::Kind::world, Want::active}, ev::LoadRequested{scene},
              ev::Loaded{scene}, ev::Active{scene}});
  }
}

ev::Needed WrittenRun::need(SceneId scene, Name player, Want want) const {
  return {scene, player, Holder::Kind::player, want};
}

ev::Released WrittenRun::release(SceneId scene, Name player) const {
  return {scene, player, Holder::Kind::player};
}

ev::Joined WrittenRun::join(Name player, double x) const { return {player, open_world, {x, 10}}; }

ev::Moved WrittenRun::walk(Name player, double from, double to, Duration until) const {
  return {player, open_world, {from, 10}, {to, 10}, Time(until)};
}

}  // namespace levelsim
