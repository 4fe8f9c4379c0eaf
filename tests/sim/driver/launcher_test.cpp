#include "sim/driver/launcher.h"

#include "sim/driver/driver_host.h"
#include "sim/model/event_log.h"
#include "sim/model/random_choices.h"
#include "sim/script/scenario_file.h"
#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

// Keeps active what is near a player, and calls `also` in every tick.
class NearDriver final : public Driver {
 public:
  using Also = std::function<Wake(const Tick&, Commands&)>;

  NearDriver(foreign::DriverHost& host, Also also) : host_(host), also_(std::move(also)) {}

  Wake tick(const Tick& tick, std::span<const Input> /*inputs*/, Commands& commands) override {
    for (const SceneId scene : host_.world.scenes.ids()) {
      bool wanted = host_.asked.greatest(scene) != Want::none;
      for (const PlayerId player : host_.view.players().ids())
        wanted = wanted || host_.view.distance(player, scene) < 60;
      const SceneState state = host_.view.state(scene);
      if (wanted && state == SceneState::unloaded) commands.emplace_back(cmd::Read{scene});
      if (state == SceneState::loaded || state == SceneState::activating)
        commands.emplace_back(host_.activation(scene, 4ms));
      if (!wanted && state == SceneState::active) commands.emplace_back(cmd::Unload{scene});
    }
    return also_(tick, commands);
  }

 private:
  foreign::DriverHost& host_;
  Also also_;
};

class IdleTicks : public Driven, public testing::WithParamInterface<bool> {
 protected:
  struct Played : EventSink, DriverLauncher::Ending {
    void on(const Event& event) override {
      append_event_json(events, event, *world, *names);
      end = event.time;
    }

    const World* world = nullptr;
    const Names* names = nullptr;
    std::string events;
    Time end;
  };

  // The road has 50 frames a second.
  Played outcome_of(const std::string& body, const NearDriver::Also& also, RunOptions options = {},
                    std::uint64_t seed = 1) const {
    const Scenario road = read_scenario(scenario(body, "drivers/road.yaml"));
    const ForeignDriver driver{
        .scope = DriverScope::streaming,
        .make = [also](foreign::DriverHost& host) { return std::make_unique<NearDriver>(host, also); },
        .isolated = GetParam(),
        .patience = 5s};
    RandomChoices choices(seed);
    Names names;
    Played played;
    played.names = &names;
    played.world = &road.setup->world;
    static_cast<DriverLauncher::Ending&>(played) =
        DriverLauncher(std::make_shared<ForeignDriver>(driver), 1min)
            .drive([&](DriverLauncher::Factory make) {
              options.make_driver = std::move(make);
              play(*road.setup, *road.make_script(), choices, names, played, options);
            });
    return played;
  }
};

INSTANTIATE_TEST_SUITE_P(InAProcessOrNot, IdleTicks, testing::Bool());

// The driver tells a hash of all the ticks that it has had through its commands, so they are in the events.
TEST_P(IdleTicks, AreTheSameWhetherOrNotFramesAreSkipped) {
  for (const Duration pace : {0ms, 70ms, 900ms}) {
    const auto tell_ticks = [pace, hash = std::uint64_t{0}](const Tick& tick, Commands& commands) mutable {
      for (const Duration time : {tick.now.time_since_epoch(), tick.game_now.time_since_epoch()})
        hash = hash_with(hash, static_cast<std::uint64_t>(time.count()));
      if (hash % 64 == 0) commands.emplace_back(cmd::VolumeTests{static_cast<std::int64_t>(hash / 64 % 99)});
      return Wake{tick.now + pace};
    };
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      const std::string body = "sim:roam({ duration = '20s', remote = " + std::to_string(seed / 4) + " })";
      RunOptions options;
      options.faults[Fault::memory_pressure] = options.faults[Fault::read_error] = Chance::of(0.1);
      options.faults[Fault::power_cut] = Chance::of(0.05);
      const Played skipped = outcome_of(body, tell_ticks, options, seed);
      EXPECT_FALSE(skipped.failure);
      options.skip_idle_frames = false;
      EXPECT_TRUE(outcome_of(body, tell_ticks, options, seed).events == skipped.events) << seed;
    }
  }
}

TEST_P(IdleTicks, AFailureInOneHasItsOwnTime) {
  const auto fail_at_three = [](const Tick& tick, Commands&) {
    if (tick.now < Time(3s)) return Wake{};
    if (GetParam()) std::abort();
    throw foreign::misuse("test", "it is three");
  };
  EXPECT_EQ(outcome_of("sim:wait('9s')", fail_at_three).failure.value().at, Time(3s));
}

TEST_P(IdleTicks, NoneIsTakenAfterTheRunHasEnded) {
  const auto idle = [](const Tick&, Commands&) { return Wake{}; };
  const Time end = outcome_of("sim:join('p1')", idle).end;
  const auto fail_later = [end](const Tick& tick, Commands&) {
    if (tick.now >= end) throw foreign::misuse("test", "the run is over");
    return Wake{};
  };
  EXPECT_FALSE(outcome_of("sim:join('p1')", fail_later).failure);
}

TEST_P(IdleTicks, CostLessThanAUnitOfWorkEachEvenIfTheyRepeatANeed) {
  const auto repeat_needs = [](const Tick&, Commands& commands) {
    commands.emplace_back(cmd::Need{SceneId(0), {}, Want::active});
    commands.emplace_back(cmd::Need{SceneId(1), {}, Want::none});
    return Wake{};
  };
  const std::int64_t more_work = outcome_of("sim:join('p1') sim:wait('110s')", repeat_needs).work -
                                 outcome_of("sim:join('p1') sim:wait('10s')", repeat_needs).work;
  EXPECT_GT(more_work, 0);
  EXPECT_LT(more_work, 100 * 50);
}

}  // namespace
}  // namespace levelsim
