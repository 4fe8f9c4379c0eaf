#include "sim/driver/checked_driver.h"

#include <cmath>

#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

// A driver that never asks for a tick, in a world of one scene.
class SleepingDriver : public testing::Test {
 protected:
  struct Sleeper final : foreign::DriverLink {
    Wake tick(IdleFrames& /*frames*/, std::span<const Input> /*inputs*/, Commands& /*commands*/) override {
      ++stats.ticks;
      return {never};
    }
    foreign::DriverStats stats;
  };

  static World one_scene() {
    World world;
    world.spaces.add({});
    world.start = world.scenes.add({.name = "cave", .space = open_world});
    world.engine.cancels_loads = true;
    return world;
  }

  // Plays one frame with no input, after the given commands of the frame before.
  bool is_ticked_after(const Commands& given = {}) {
    host_.view.note(given);
    const std::int64_t before = link_.stats.ticks;
    Commands commands;
    frame.now += 16ms;
    checked_.tick(frame, {}, commands);
    return link_.stats.ticks > before;
  }

  Tick frame{.ceiling = 100_MB};

 private:
  World world_ = one_scene();
  Atlas atlas_{world_};
  foreign::DriverHost host_{atlas_};
  ForeignDriver declared_;
  Sleeper link_;
  foreign::CheckedDriver checked_{link_, declared_, host_, link_.stats};
};

TEST_F(SleepingDriver, IsTickedOnceForANewCeilingOrPause) {
  EXPECT_TRUE(is_ticked_after());
  EXPECT_FALSE(is_ticked_after());
  for (const Bytes ceiling : {75_MB, 100_MB}) {
    frame.ceiling = ceiling;
    EXPECT_TRUE(is_ticked_after());
    EXPECT_FALSE(is_ticked_after());
  }
  for (const bool paused : {true, false}) {
    frame.paused = paused;
    EXPECT_TRUE(is_ticked_after());
    EXPECT_FALSE(is_ticked_after());
  }
}

TEST_F(SleepingDriver, IsTickedOnceWhenACommandChangesASceneState) {
  const SceneId cave(0);
  is_ticked_after();
  for (const Command& command :
       Commands{cmd::Read{cave}, cmd::CancelRead{cave}, cmd::GiveUp{cave}, cmd::Unload{cave}}) {
    EXPECT_TRUE(is_ticked_after({command})) << command.index();
    EXPECT_FALSE(is_ticked_after({command})) << command.index();
  }
}

TEST_F(Driven, ACommandThatBreaksARuleIsMisuse) {
  const SceneId village(0), mine(2);
  const cmd::Work work{mine, Step::activate, {}, std::nullopt, 1, Step::activate};
  const cmd::OpenWait wait{{streaming_participant, Epoch(77)}};
  const cmd::FileOp file{FileVerb::read, "a"};
  const std::vector<std::tuple<Commands, std::string, std::string>> cases{
      {{cmd::Read{SceneId(3)}}, "read", "3"},
      {{cmd::Read{}}, "read", "scene"},
      {{work}, "work", "mine is not in memory"},
      {{cmd::Read{mine}, cmd::Unload{mine}}, "unload", "it is loading"},
      {{cmd::Work{village, Step::activate, {.objects = -1}, std::nullopt, 1}}, "work", "-1"},
      {{cmd::Announce{static_cast<Phase>(99), Epoch(9)}}, "announce", "99"},
      {{cmd::MovePlayer{PlayerId(0), {open_world, {std::nan(""), 0}}}}, "move_player", "at"},
      {{cmd::Admit{PlayerId(5)}}, "admit", "player 5"},
      {{cmd::Need{mine, {Holder::Kind::script, 12345}, Want::active}}, "need", "script 12345"},
      {{cmd::Need{mine, {Holder::Kind::level, 0}, Want::active}}, "need", "holder"},
      {{cmd::CleanUp{ParticipantId(4)}}, "clean_up", "participant 4"},
      {{wait, wait}, "open_wait", "open already"},
      {{cmd::Answer{RequestId(0), Outcome::refused}, cmd::Answer{RequestId(0), Outcome::done}},
       "answer",
       "final"},
      {{file, file}, "file_op", "has not ended"},
      {{cmd::Send{PeerId(3), "x"}}, "send", "peer 3"},
      {Commands(200'000, cmd::Sweep{}), "flood", "in one tick"},
  };
  const std::string path = scenario("sim:join('p1') sim:restart() sim:wait_ready()");
  for (const auto& each : cases) {
    const sim::Report report = sim::run(meddled(path, [&](const Tick&, auto inputs, Commands& commands) {
      if (has<in::RestartRequested>(inputs)) commands = std::get<Commands>(each);
    }));
    ASSERT_THAT(failures(report), testing::ElementsAre("driver_misuse " + std::get<1>(each))) << report;
    EXPECT_THAT(report.findings[0].message, testing::HasSubstr(std::get<2>(each)));
  }
}

TEST_F(Driven, AFloodMayTakeSeveralTicks) {
  const sim::Report report =
      sim::run(meddled(scenario("sim:join('p1')"), [](const Tick&, auto, Commands& commands) {
        commands.insert(commands.end(), 51'000, cmd::VolumeTests{0});
      }));
  EXPECT_THAT(failures(report), testing::ElementsAre("driver_misuse flood"));
}

TEST_F(Driven, AHalfMayNotDoWhatIsCores) {
  for (const sim::Scope scope : {sim::Scope::streaming, sim::Scope::transitions}) {
    const sim::Report report = sim::run({.path = scenario(""), .make_driver = make_manager, .scope = scope});
    EXPECT_THAT(failures(report),
                testing::ElementsAre(scope == sim::Scope::streaming ? "driver_misuse announce"
                                                                    : "driver_misuse read"));
  }
}

TEST_F(Driven, CoreKeepsEveryRuleUnderFaults) {
  for (const char* world : {"systems/worlds/levels.yaml", "systems/worlds/gallery.yaml"}) {
    for (const sim::Scope scope : {sim::Scope::whole, sim::Scope::whole_with_saves}) {
      sim::Trial trial{.path = scenario("sim:roam({ duration = '1min' })", world),
                       .runs = 4,
                       .faults = "read_error=0.1,power_cut=0.05"};
      const std::vector<std::string> of_core = failures(sim::run(trial));
      trial.make_driver = make_manager;
      trial.scope = scope;
      const sim::Report report = sim::run(trial);
      EXPECT_EQ(failures(report), of_core) << report;
    }
  }
}

}  // namespace
}  // namespace levelsim
