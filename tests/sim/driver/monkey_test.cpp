// No command that keeps the rules may break the simulator, however little sense it makes.

#include "sim/model/random_choices.h"
#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

class Monkey {
 public:
  explicit Monkey(const World& world) : world_(world) {}

  void operator()(const Tick& tick, std::span<const Input> inputs, Commands& commands) {
    for (const Input& input : inputs) {
      if (const auto* arriving = std::get_if<in::PlayerArriving>(&input)) player_ = arriving->player;
      if (const auto* moved = std::get_if<in::PlayerMoved>(&input))
        dice_ =
            Generator(dice_.next() + static_cast<std::uint64_t>(moved->leg.end.time_since_epoch().count()));
    }
    if (player_ && tick.now < Time(20s) && dice_.below(4) == 0) commands.push_back(nonsense());
  }

 private:
  template <class Key, class Thing>
  Key any(const Table<Key, Thing>& things) {
    return Key(dice_.below(things.size()));
  }

  Command nonsense() {
    using namespace cmd;
    const SceneId scene = any(world_.scenes);
    const Point at{dice_.below(2) == 0 ? 1e15 : 30, static_cast<double>(dice_.below(100)), 0};
    const auto want = static_cast<Want>(dice_.below(4));
    Commands all{
        Need{scene, {Holder::Kind::player, player_.index()}, want},
        Need{scene, {}, want},
        Read{scene, dice_.below(2) == 0},
        AwaitRead{scene},
        CancelRead{scene},
        GiveUp{scene},
        Sweep{},
        VolumeTests{static_cast<std::int64_t>(dice_.below(1'000'000'000))},
        Announce{static_cast<Phase>(dice_.below(10)), Epoch(dice_.below(5))},
        CloseWait{{streaming_participant, Epoch(dice_.below(5))}, static_cast<WaitEnd>(dice_.below(4))},
        ShowHud{"", true},
        ResetScene{scene},
        MovePlayer{player_, {any(world_.spaces), at}},
        Admit{player_},
        TurnAway{player_},
        KillPlayer{player_},
        ApplyPlayerState{PlayerId(dice_.below(9)), "", "x"},
        Charge{1s},
        ChargeEachFrame{"x", static_cast<std::int64_t>(dice_.below(30)) * 1ms},
        UseMemory{"x", Bytes{static_cast<std::int64_t>(dice_.below(1'000'000'000'000))}},
        Temporary{"x", dice_.below(2) == 0},
        ApplyState{{scene, "", "x"}}};
    if (!world_.levels.empty()) {
      const LevelId level = any(world_.levels);
      all.insert(all.end(), {PlaceLevel{level, at}, EnterLevel{level, at},
                             SignalLevel{level, static_cast<LevelSignal>(dice_.below(3))}});
    }
    if (!world_.objects.empty()) {
      const ObjectId object = any(world_.objects);
      all.insert(all.end(), {SpawnObject{object, scene}, AdoptObject{object, {}}, DestroyObject{object},
                             RecallObject{object, dice_.below(2) == 0 ? scene : SceneId()}});
    }
    return all[dice_.below(all.size())];
  }

  const World& world_;
  Generator dice_;
  PlayerId player_;
};

TEST_F(Driven, NonsenseWithinTheRulesOnlyBringsFindings) {
  for (const char* world : {"systems/worlds/levels.yaml", "../bench/scoreboard/twins/worlds/lobby.yaml",
                            "showcase/open_world/cured.yaml"}) {
    // Core would not survive what comes of the nonsense, so it only boots the world and lets one player in.
    struct Leaver final : Driver {
      explicit Leaver(const Atlas& atlas) : core(make_manager(atlas)), monkey(atlas.world()) {}
      Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
        const std::size_t before = commands.size();
        monkey(tick, inputs, commands);
        is_loose = is_loose || (commands.size() > before && tick.now > Time(3s));
        if (is_loose) return {tick.now < Time(20s) ? Time() : never};
        commands.resize(before);
        core->tick(tick, inputs, commands);
        return {};
      }
      std::unique_ptr<Driver> core;
      Monkey monkey;
      bool is_loose = false;
    };
    const char* more = std::getenv("LEVELSIM_WORLDS");
    const sim::Report report = sim::run(
        {.path = scenario("sim:participant('door', { ['restart.pre'] = '1s', ['transition.main'] = '0s' })"
                          "sim:roam({ players = 3, remote = sim:int(0, 1), duration = '20s' })",
                          world),
         .make_driver = [](const Atlas& atlas) { return std::make_unique<Leaver>(atlas); },
         .scope = sim::Scope::whole_with_saves,
         .runs = more != nullptr ? std::stoi(more) : 2});
    EXPECT_FALSE(report.passed);
    for (const char* kind : {"driver_crash", "driver_hang", "driver_misuse", "nondeterminism"})
      EXPECT_EQ(report.find(kind), nullptr) << report.find(kind)->message;
  }
}

}  // namespace
}  // namespace levelsim
