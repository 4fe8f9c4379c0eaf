#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include "instant_host.h"
#include "streaming/needs.h"

namespace levelsim::core {
namespace {

constexpr int rooms = 5, margin = 40;

// A scene is needed by each player within its volume and by each script that has asked for it.
struct NeedsModel {
  std::map<int, int> player_x;
  std::set<std::pair<int, int>> script_rooms;

  auto holders() const {
    decltype(InstantHost::holders) found;
    for (int room = 0; room < rooms; ++room) {
      for (const auto& [player, x] : player_x) {
        if (x >= room * 100 - margin && x < room * 100 + 100 + margin)
          found[SceneId(room)].emplace(Holder::Kind::player, player);
      }
    }
    for (const auto& [script, room] : script_rooms)
      found[SceneId(room)].emplace(Holder::Kind::script, script);
    return found;
  }
};

struct NeedsStep : rc::state::Command<NeedsModel, InstantHost> {
  enum Kind { arrive, walk, leave, need, release, settle };
  int kind = *rc::gen::element<int>(arrive, arrive, walk, walk, walk, leave, need, release, settle);
  int who = *rc::gen::element(0, 1, 2);
  int x = *rc::gen::resize(100, rc::gen::inRange(0, rooms * 5)) * 20;  // often exactly on an edge

  void checkPreconditions(const NeedsModel& model) const override {
    RC_PRE((kind != walk && kind != leave) || model.player_x.contains(who));
  }

  void apply(NeedsModel& model) const override {
    if (kind == arrive || kind == walk) model.player_x[who] = x;
    if (kind == leave) model.player_x.erase(who);
    if (kind == need) model.script_rooms.emplace(who, x / 100);
    if (kind == release) model.script_rooms.erase({who, x / 100});
  }

  void run(const NeedsModel& model, InstantHost& host) const override {
    const PlayerId player(who);
    const Point to{static_cast<double>(x), 10};
    if (kind == arrive) host.tell(in::PlayerArriving{player, {open_world, to}, Arrival::teleport});
    if (kind == leave) host.tell(in::PlayerLeft{player});
    if (kind == need || kind == release) {
      host.tell(
          in::ScriptNeeds{player.index(), SceneId(x / 100), kind == need ? Want::active : Want::none, false});
    }
    if (kind == walk) {
      const Point from{static_cast<double>(model.player_x.at(who)), 10};
      host.tell(in::PlayerMoved{player, open_world, {from, to, host.now, host.now + 60ms}});
      for (int frame = 0; frame < 3; ++frame) host.frame();
    }
    host.frame();

    const auto expected = nextState(model).holders();
    RC_ASSERT(static_cast<bool>(host.holders == expected));
    if (kind == settle) host.settle();
    for (const SceneId scene : host.world.scenes.ids()) {
      RC_ASSERT(host.copies.count(scene) <= 1U);
      if (kind == settle) RC_ASSERT(host.copies.contains(scene) == expected.contains(scene));
    }
  }

  void show(std::ostream& out) const override {
    out << std::array{"arrive", "walk", "leave", "need", "release", "settle"}[kind] << " " << who << " at "
        << x;
  }
};

RC_GTEST_PROP(Needs, AgreeWithASimpleModelForAnyPlayersAndScripts, ()) {
  World world = row_of_rooms(rooms);
  world.engine.cancels_loads = false;  // this host's reads have ended before they could be cancelled
  world.streaming.unload.time = *rc::gen::element<Duration>(0s, 100ms);
  for (const SceneId id : world.scenes.ids())
    world.volumes.add({.shape = world.scenes[id].bounds->grown(margin), .scenes = {id}});
  InstantHost host(std::move(world));
  host.tell(in::PlayerArriving{PlayerId(0), {open_world, {0, 10}}, Arrival::join});
  host.settle();
  rc::state::check(NeedsModel{{{0, 0}}, {}}, host, rc::state::gen::execOneOfWithArgs<NeedsStep>());
}

// When a scene is dropped after each stay in its volume; times in milliseconds.
std::vector<int> drops(Hysteresis::Form form, bool restamps, const std::vector<std::pair<int, int>>& stays) {
  World world = row_of_rooms(1);
  world.streaming.unload = {form, 2s};
  world.engine.restamps_unloads = restamps;
  Residency residency(world);
  std::vector<int> times;
  for (int now = 0; now < 30'000; now += 100) {
    const Tick tick{Time(now * 1ms), GameTime(now * 1ms)};
    for (const auto& [enter, leave] : stays) {
      if (now == enter || now == leave)
        residency.follow(world.start, now == enter ? Want::active : Want::none, tick.game_now);
    }
    Commands commands;
    TickContext context(tick, commands);
    if (!residency.next_expired(context)) continue;
    residency.drop(world.start, tick.game_now);
    times.push_back(now);
  }
  return times;
}

TEST(Residency, EachFormOfHysteresisCountsFromItsOwnMoment) {
  const std::vector<std::pair<int, int>> stays{{1000, 10'000}, {10'500, 11'000}, {21'000, 21'100}};
  EXPECT_EQ(drops(Hysteresis::Form::after, false, stays), (std::vector{13'000, 23'100}));
  EXPECT_EQ(drops(Hysteresis::Form::min_interval, false, stays), (std::vector{10'000, 12'000, 21'100}));
  EXPECT_EQ(drops(Hysteresis::Form::min_interval, true, stays), (std::vector{10'000, 12'000, 22'000}));
}

TEST(Residency, KeptLeavesASceneShownOrHiddenAsItWas) {
  const World world = row_of_rooms(1);
  Residency residency(world);
  const auto after = [&](Want want) {
    residency.follow(world.start, want, {});
    return residency.of(world.start);
  };
  EXPECT_EQ(after(Want::kept), Want::loaded);
  EXPECT_EQ(after(Want::active), Want::active);
  EXPECT_EQ(after(Want::kept), Want::active);
  EXPECT_EQ(after(Want::loaded), Want::loaded);
}

}  // namespace

}  // namespace levelsim::core
