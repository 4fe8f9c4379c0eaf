#include "sim/world/world_writer.h"

#include "levelsim/c/convert.h"
#include "sim/world/platform_file.h"
#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

// No key here has its default value.
constexpr std::string_view world_with_every_key = R"(
format: 1
start: one
engine: {preset: unreal5, name: my engine, cancels_loads: false, single_queue: true, blocking_waits_for_all: true,
         disable_pass: true, soft_budgets: false, one_at_a_time: false, volumes_keep_scenes: false,
         restamps_unloads: false, garbage: nothing, load_budget: 1.5ms}
platform: {preset: ps4, name: kit, memory: none, frame: {rate: 50, spread: 1ms, vsync: false},
           disk: {latency: 3ms, queue_depth: 3, jitter: 7us, tail_chance: 0.3%, tail: 9ms, decompression: none, compression: 1.25},
           costs: {script: 11ns, slice: 2us, doubles_at: 500, regrow_at: 64}}
streaming: {activation: {budget: 3ms, batch: 7}, teardown: {per_frame: 9}, collider_group: 5, unload: {min_interval: 3s},
            neighbours: {load: 3, activate: 2}, radius: {load: 7.5, activate: 2}, load_everything: true, retries: 7,
            sweep: {after_unload: true, every: 9s, quiet: 2s, pressure: 55%}}
flow: {timeout: none, on_timeout: abort, overlap: refuse, post_pause: 1s, reset_per_frame: 40, loading_screen: true}
layout: {y_down: true, assumed: true}
placement: {direction: -x, padding: 2.5}
saves: {keep: 9}
guards: {bodies_last: off}
players: {speed: 7, sprint: 9, viewpoint: [0, 0, 1.7], look: 30, count: 2}
checks: {settle_limit: 9s, thrash: {loads: 5, within: 4s}, load_time: 3s}
network: {latency: 1ms, jitter: 2ms, loss: 3%, resend: 4ms, keep_alive: 5ms, timeout: none}
assets: {rock: {size: 1234567B, memory: 2MB}, "null": {size: 1kB}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100.125, 20]}, size: 1MB, memory: 3MB, objects: 1, scripts: 2, colliders: 3,
         bodies: 4, assets: [rock], neighbours: ["a: b"], persistent: true}
  "a: b": {bounds: {min: [0, 0, -1], max: [9, 9, 9]}, space: "010", unload: 7s, sliced: false, blocking: true}
  "cave\u202B": {}
  art: {}
  main: {bounds: {min: [0, 0], max: [9, 9]}}
  props: {}
  sky: {space: one}
  other: {}
volumes:
  box: {scenes: ["cave\u202B"], box: {min: [0, 0], max: [1, 1]}, usage: block, enabled: false, space: "010"}
  ball: {scenes: ["cave\u202B"], sphere: {centre: [1, 2, 3], radius: 4}, preview_only: true}
  outline: {scenes: ["cave\u202B"], polygon: {points: [[0, 0], [4, 0], [0, 4]], bottom: 1, top: 2}}
switchers:
  gate: {scene: art, space: "010", gate1: {sphere: {centre: [1, 2], radius: 3}}, gate2: {box: {min: [0, 0], max: [1, 1]}}}
portals:
  arch: {from: {scene: hall, at: [1, 2]}, to: {scene: "a: b", at: [3, 4, 5]}}
levels:
  one: {scene: main, sublevels: [props], together: true, next: [two], gameplay_bounds: {min: [1, 1], max: [2, 2]},
        announces: {hud: "on", keys: [a, "1"], assets: [rock, "null"]}}
  two: {scene: other, sublevels: [props], padding: 8, directions: {one: -y},
        exits: {door: {to: one, box: {min: [0, 0], max: [1, 2]}}}}
participants:
  fade: {phases: {boot: 1s, restart.main: [2ms, 3ms]}, scene: hall, tags: [ui, "1"], clock: game}
objects: {lamp: {scene: hall}}
)";

WorldFile read_back(const WorldFile& file) { return parse_world(world_yaml(file), "written.yaml"); }

void expect_same_platform(const Platform& copy, const Platform& platform) {
  const auto figures = [](const Platform& p) {
    return std::tuple(p.name, p.memory, p.frame.rate, p.frame.base, p.frame.spread, p.frame.vsync,
                      p.disk.latency, p.disk.bandwidth, p.disk.queue_depth, p.disk.jitter,
                      p.disk.tail_chance.per_billion, p.disk.tail, p.disk.decompression, p.disk.compression,
                      p.costs.doubles_at, p.costs.regrow_at, p.assumed.values);
  };
  EXPECT_TRUE(figures(copy) == figures(platform)) << platform.name;
  for (const CostKey& row : cost_keys) EXPECT_EQ(copy.costs.*row.cost, platform.costs.*row.cost) << row.key;
}

TEST(WorldWriter, EveryKeyReadsBack) {
  const WorldFile file = parse_world(world_with_every_key, "w.yaml"), copy = read_back(file);
  // The baked form holds every member of the world, and owes nothing to the writer.
  EXPECT_TRUE(c::bake(copy.world) == c::bake(file.world)) << world_yaml(file);
  expect_same_platform(copy.platform, file.platform);
  const auto other_settings = [](const WorldFile& f) {
    return std::tuple(f.players.speed, f.players.sprint, f.players.viewpoint, f.checks.settle_limit,
                      f.checks.thrash_loads, f.checks.thrash_window, f.network.latency, f.network.jitter,
                      f.network.loss.per_billion, f.network.resend, f.network.keep_alive, f.network.timeout,
                      f.players.look, f.players.count, f.checks.load_time, f.layout.y_down, f.layout.assumed);
  };
  EXPECT_TRUE(other_settings(copy) == other_settings(file));
  ASSERT_EQ(copy.exits.size(), 1U);
  const LevelExit& exit = copy.exits.front();
  EXPECT_TRUE(std::tuple(exit.name, exit.from, exit.to, bounds_of(exit.shape)) ==
              std::tuple("door", LevelId(1), LevelId(0), Box::flat(0, 0, 1, 2)));
  ASSERT_EQ(copy.participants.size(), 1U);
  const DeclaredParticipant& fade = copy.participants.front();
  EXPECT_TRUE(std::tuple(fade.name, fade.owner, fade.tags, fade.game_clock) ==
              std::tuple("fade", SceneId(0), std::vector<std::string>{"ui", "1"}, true));
  EXPECT_EQ(fade.phases[Phase::boot]->most, 1s);
  EXPECT_EQ(fade.phases[Phase::restart_main]->least, 2ms);
  EXPECT_EQ(fade.phases[Phase::restart_main]->most, 3ms);
}

TEST(WorldWriter, AssumedFiguresStayAssumedAndStatedOnesStated) {
  for (const std::string platform : {"switch", "{frame: {rate: 30}}", "{costs: {object: 1us}, disk: {}}",
                                     "{preset: nvme, name: ps4, costs: {object: 5us}}"}) {
    const WorldFile file = world_with("platform: " + platform + "\n");
    expect_same_platform(read_back(file).platform, file.platform);
  }
}

TEST(WorldWriter, AConvexShapeHoldsTheSamePoints) {
  for (const std::string shape :
       {"box: {min: [1, 2], max: [8, 5], rotation: 33}",
        "box: {min: [1, 2, 3], max: [8, 5, 6], rotation: [10, 20, 30]}",
        "convex: {points: [[0, 0, 0], [9, 0, 0], [9, 9, 0], [0, 9, 0], [4, 4, 9], [4, 4, 1]]}"}) {
    const WorldFile file = world_with("volumes: {v: {scenes: cave, " + shape + "}}\n"),
                    copy = read_back(file);
    int inside = 0;
    for (int i = 0; i < 1000; ++i) {
      const auto along = [&](int step) { return 0.37 + i / step % 10; };
      const Point point{along(1), along(10) + 0.01, along(100) + 0.02};
      const bool is_inside = contains(file.world.volumes[VolumeId(0)].shape, point);
      inside += is_inside ? 1 : 0;
      ASSERT_EQ(contains(copy.world.volumes[VolumeId(0)].shape, point), is_inside) << shape;
    }
    EXPECT_GT(inside, 20);
  }
}

TEST(WorldWriter, LeavesOutDefaultsAndPlacesComments) {
  const WorldComments comments{.heading = {"top"},
                               .above_section = {{"volumes", {"none\nat all"}}},
                               .after_value = {{{"scenes", "hall", "bounds"}, "assumed"}}};
  EXPECT_EQ(world_yaml(world_with(""), comments), R"(# top
format: 1

start: hall

platform: sata_ssd

players: {speed: 5}

scenes:
  hall:
    bounds: {min: [0, 0], max: [100, 20]}  # assumed
    size: 1MB
    objects: 100
  cave:
    bounds: {min: [100, 0], max: [200, 20]}
    size: 0B
  art:
    size: 0B

# none\nat all
)");
}

}  // namespace
}  // namespace levelsim
