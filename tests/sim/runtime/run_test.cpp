#include "levelsim/manager.h"
#include "tests/sim/runtime/rehearsal.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Settle : public Rehearsal {
 protected:
  static void every(Simulation& simulation, Duration period, const Callback& callback) {
    simulation.scheduler().after(period, [&simulation, period, callback] {
      callback();
      every(simulation, period, callback);
    });
  }
};

TEST_F(Settle, PlayersStandStillAndWhatIsNoLongerNeededGoes) {
  playing_time = 1s;
  rehearse([&](Simulation& simulation) {
    simulation.players().walk(player, {cave}, false, {});
    simulation.scenes().need("test", cave, Want::active);
    simulation.scheduler().after(5s, [&] { simulation.scenes().need("test", cave, Want::none); });
  });
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_NEAR(all<ev::Moved>().back().second.to.x, 60, 0.01);
  EXPECT_EQ(all<ev::Unloaded>().size(), 1U);
  EXPECT_LT(run_result.simulated, 8s);
}

TEST_F(Settle, SlowIsNotStuckUntilItOutlastsTheLimit) {
  for (const auto& [wait, expected] : {std::pair{99s, Ending::settled}, {101s, Ending::outlasted}}) {
    rehearse([wait = wait](Simulation& simulation) {
      add_door(simulation, wait);
      simulation.requests().restart();
    });
    EXPECT_EQ(ending(), expected);
  }
  EXPECT_THAT(findings(), ElementsAre("soft_lock door"));
}

TEST_F(Settle, ATaskThatNeverEndsIsNoSoftLockEvenIfItKeepsRestarting) {
  rehearse([](Simulation& simulation) {
    add_door(simulation, 1s);
    every(simulation, 900ms, [&simulation] { simulation.requests().restart(); });
  });
  EXPECT_EQ(ending(), Ending::settled);
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Settle, APeriodicSweepDoesNotKeepARunAlive) {
  sets = {"streaming.sweep={every: 3s}"};
  playing_time = 10s;
  rehearse([](Simulation&) {});
  EXPECT_EQ(all<ev::Swept>().size(), 3U);
  EXPECT_LT(run_result.simulated, 11s);
}

TEST_F(Settle, APauseEndsOnlyOnceTheWorldIsReady) {
  rehearse([](Simulation& simulation) { simulation.pause("menu"); });
  EXPECT_EQ(all<ev::Resumed>().size(), 1U);
  EXPECT_THAT(findings(), IsEmpty());

  rehearse([](Simulation& simulation) {
    ParticipantSpec fade{.name = "fade", .game_clock = true};
    fade.reactions[Phase::restart_pre] = Reaction{Duration(1s)};
    simulation.participants().add(fade);
    simulation.pause("menu");
    simulation.requests().restart();
  });
  EXPECT_THAT(findings(), ElementsAre("soft_lock fade"));
}

TEST_F(Settle, AScenarioThatWaitsForAPausedWalkIsToldOfThePause) {
  playing_time.reset();
  rehearse([&](Simulation& simulation) {
    simulation.pause("menu");
    simulation.players().walk(player, {cave}, false, [&](bool) { simulation.finish(); });
  });
  ASSERT_THAT(findings(), ElementsAre("soft_lock scenario"));
  EXPECT_THAT(run_result.findings[0].message, testing::HasSubstr("while menu holds a pause"));
}

TEST_F(Settle, APauseStopsAWalkerAndTheHysteresis) {
  playing_time = 60s;
  Time arrived;
  rehearse([&](Simulation& simulation) {
    simulation.scenes().need("test", cave, Want::active);
    simulation.players().walk(player, {.point = Point{10, 10}}, false,
                              [&](bool) { arrived = simulation.clock().now(); });
    simulation.scheduler().after(1s, [&] {
      simulation.scenes().need("test", cave, Want::none);
      simulation.pause("menu");
    });
    simulation.scheduler().after(31s, [&] { simulation.resume("menu"); });
  });
  EXPECT_EQ(arrived - last<ev::Joined>(), 34s);
  EXPECT_EQ(last<ev::UnloadRequested>() - last<ev::Resumed>(), 2s);
}

TEST_F(Rehearsal, ASceneNeededAgainOnItsWayOutDoesNotWaitForAnothersTeardown) {
  sets = {"scenes.cave.objects=1000", "scenes.tower={objects: 50000}",
          "streaming.activation={per_frame: 500}", "streaming.unload=0s"};
  rehearse([](Simulation& simulation) {
    const auto need_both = [&](Want want) {
      for (const SceneId scene : {SceneId(2), cave}) simulation.scenes().need("test", scene, want);
    };
    need_both(Want::active);
    simulation.scheduler().after(10s, [need_both] { need_both(Want::none); });
    simulation.scheduler().after(10100ms, [&] { simulation.scenes().need("test", cave, Want::active); });
  });
  EXPECT_EQ(all<ev::Unloaded>().size(), 2U);
  EXPECT_LT(last<ev::Active>(), last<ev::Unloaded>());
}

TEST_F(Rehearsal, AWaitForAFailedSceneAllowsForANeedThatTheDriverHasYetToHear) {
  std::optional<bool> became_active;
  rehearse([&](Simulation& simulation) {
    const Name who = simulation.names().intern(scenario_name);
    simulation.scenes().fail_reads(cave, 3);
    simulation.scenes().need("first", cave, Want::active);
    // A listener runs after the driver's tick and before the frame's predicates.
    simulation.progress().listen(Signal::phase, [&, who](std::string_view phase) {
      if (phase != "restart.pre") return;
      simulation.scenes().need("second", cave, Want::active);
      simulation.wait_active(who, cave, [&](bool ok) { became_active = ok; });
    });
    simulation.scheduler().after(5s, [&] { simulation.requests().restart(); });
  });
  EXPECT_EQ(became_active, true);
}

// Core with one of its commands changed, as a stand-in for a studio's own manager.
class Tampered final : public Driver {
 public:
  Tampered(const Atlas& atlas, std::function<void(Commands&)> tamper)
      : core_(make_manager(atlas)), tamper_(std::move(tamper)) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    const Wake wake = core_->tick(tick, inputs, commands);
    tamper_(commands);
    return wake;
  }

 private:
  std::unique_ptr<Driver> core_;
  std::function<void(Commands&)> tamper_;
};

class OtherDriver : public Rehearsal {
 protected:
  // The cave is needed for a second.
  void rehearse_with(const std::function<void(Commands&)>& tamper) {
    options.make_driver = [&](const Atlas& atlas) { return std::make_unique<Tampered>(atlas, tamper); };
    rehearse([](Simulation& simulation) {
      simulation.scenes().need("test", cave, Want::active);
      simulation.scheduler().after(1s, [&] { simulation.scenes().need("test", cave, Want::none); });
    });
  }

  template <class Kind>
  static bool is(const Command& command) {
    return std::holds_alternative<Kind>(command) && std::get<Kind>(command).scene == cave;
  }
};

TEST_F(OtherDriver, OneThatForgetsToUnloadLeaks) {
  rehearse_with([](Commands& commands) { std::erase_if(commands, is<cmd::Unload>); });
  EXPECT_THAT(findings(), ElementsAre("leak cave"));
}

TEST_F(OtherDriver, OneThatAsksTwiceHasADuplicate) {
  rehearse_with([](Commands& commands) {
    if (std::ranges::any_of(commands, is<cmd::Read>)) commands.emplace_back(cmd::Read{cave, false});
  });
  EXPECT_THAT(findings(), testing::Contains("duplicate cave"));
}

TEST_F(OtherDriver, OneThatUnloadsUnderAHolderIsCaught) {
  rehearse_with([](Commands& commands) {
    if (std::ranges::any_of(commands, is<cmd::Work>)) commands.emplace_back(cmd::Unload{cave, false});
  });
  EXPECT_THAT(findings(), testing::Contains("unloaded_in_use cave"));
}

}  // namespace
}  // namespace levelsim
