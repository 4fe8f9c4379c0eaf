#pragma once

#include <gmock/gmock.h>

#include "sim/check/checker.h"

namespace levelsim {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// A run written out by hand. A frame is 20 ms, of which 10 ms are the game's own. The open world is a
// corridor along x: hall from 0, cave from 100, yard from 200. Levels one and two each have a main scene
// from 0 to 100, and two has the sublevel art.
class WrittenRun : public testing::Test {
 protected:
  static constexpr SceneId hall{0}, cave{1}, yard{2}, one_main{3}, two_main{4}, art{5};
  static constexpr LevelId one{0}, two{1};
  static constexpr RequestId first{0}, second{1}, third{2};

  WrittenRun();

  // `file`, `policy` and `core` may be changed until the first event.
  void at(Duration time, std::initializer_list<Happening> events);
  void say(const Event& event);
  // Ends the run. Each finding is "kind subject", then " warning" and " injected" if it is.
  std::vector<std::string> end(Duration time, Ending how = Ending::settled);
  const Finding& finding(FindingKind kind) const;

  // Needed by the world and made active, all in one frame.
  void bring_up(Duration time, std::initializer_list<SceneId> scenes);
  ev::Needed need(SceneId scene, Name player, Want want = Want::active) const;
  ev::Released release(SceneId scene, Name player) const;
  // Along the corridor.
  ev::Joined join(Name player, double x) const;
  ev::Moved walk(Name player, double from, double to, Duration until) const;

  WorldFile file;
  World& world = file.world;
  NeedsPolicy policy = NeedsPolicy::foreign;
  CoreParts core;
  Names names;
  const Name p1 = names.intern("p1"), p2 = names.intern("p2"), door = names.intern("door"),
             camera = names.intern("camera"), streaming = names.intern(streaming_name),
             scenario = names.intern(scenario_name), everyone = names.intern("world");
  RunResult run_result;

 private:
  std::optional<levelsim::Setup> setup_;
  std::optional<Checker> checker_;
};

}  // namespace levelsim
