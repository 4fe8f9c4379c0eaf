#include "tests/sim/runtime/random_world.h"

#include <fmt/format.h>

#include "sim/model/random_choices.h"

namespace levelsim {
namespace {

class WorldDice {
 public:
  explicit WorldDice(std::uint64_t seed) : generator_(seed) {}

  int below(int count) { return static_cast<int>(generator_.below(static_cast<std::uint64_t>(count))); }
  std::string one_of(std::initializer_list<const char*> texts) {
    return texts.begin()[below(static_cast<int>(texts.size()))];
  }

  std::string contents() {
    std::string text = "size: " + one_of({"0B", "1MB", "30MB", "90MB"});
    text += ", objects: " + one_of({"0", "100", "2500"});
    text += one_of({"", ", scripts: 70", ", colliders: 350, bodies: 20", ", bodies: 5"});
    text += one_of({"", "", ", assets: [rock]", ", assets: [rock, tree]"});
    return text + one_of({"", "", "", "", ", sliced: false", ", blocking: true", ", unload: {after: 0s}"});
  }

  std::string settings() {
    std::string text =
        "format: 1\nassets: {rock: {size: 20MB}, tree: {size: 5MB}}\nplayers: {speed: 12, sprint: 30}\n";
    text += "engine: " + one_of({"generic", "generic", "unreal4", "unreal5", "unity", "godot3", "godot4"});
    text += "\nplatform:\n  frame: {base: 5ms, rate: " + one_of({"30", "50", "60, vsync: true"});
    text += "}\n  disk: {latency: 10ms, bandwidth: 100MB/s" +
            one_of({"", ", queue_depth: 3, jitter: 20ms", ", decompression: 200MB/s"});
    text += "}\n  costs: {object: 10us, script: 20us, collider: 30us, body: 50us, destroy: 2us" +
            one_of({"", ", load: 4us, disable: 1us, reset: 1us, sweep: 1us, volume_test: 1us",
                    ", doubles_at: 5000"});
    text += "}\n" + one_of({"", "  memory: 300MB\n", "  memory: 1GB\n"});
    text += "streaming:\n  activation: " + one_of({"all_at_once", "{per_frame: 300}", "{budget: 3ms}"});
    text += one_of(
        {"", "\n  teardown: all_at_once", "\n  teardown: {per_frame: 200}", "\n  teardown: {budget: 1ms}"});
    text += one_of({"", "\n  collider_group: 100"});
    text += one_of({"", "\n  unload: {after: 0s}", "\n  unload: {min_interval: 2s}"});
    text += one_of(
        {"", "\n  sweep: never", "\n  sweep: quiet", "\n  sweep: under_pressure", "\n  sweep: {every: 7s}"});
    text += one_of({"", "\n  neighbours: {load: 2, activate: 1}", "\n  radius: {load: 30, activate: 15}",
                    "\n  load_everything: true"});
    text += "\nflow: {overlap: " + one_of({"queue", "refuse", "interrupt"});
    text += one_of({"", ", on_timeout: abort", ", post_pause: 1s"});
    return text + "}\nplacement: {padding: 0, direction: " + one_of({"+y", "-x"}) + "}\n";
  }

  std::string shape_around(int x) {
    switch (below(4)) {
      case 0: return fmt::format("box: {{min: [{}, -5], max: [{}, 45]}}", x - 15, x + 55);
      case 1: return fmt::format("box: {{min: [{}, -5], max: [{}, 45], rotation: 20}}", x - 15, x + 55);
      case 2: return fmt::format("sphere: {{centre: [{}, 20], radius: 38}}", x + 20);
      default:
        return fmt::format("polygon: {{points: [[{0}, -9], [{1}, 20], [{2}, -9], [{2}, 50], [{0}, 50]]}}",
                           x - 15, x + 20, x + 55);
    }
  }

 private:
  Generator generator_;
};

std::string random_open_world(WorldDice& dice) {
  std::string scenes = "start: s0\nobjects: {crate: {scene: s0}}\nscenes:\n", volumes, switchers;
  for (int i = 0; i < 5; ++i) {
    const int x = i * 40, trigger = i == 0 ? 0 : dice.below(3);
    const std::string neighbour = trigger == 1 ? fmt::format(", neighbours: [s{}]", i - 1) : "";
    scenes += fmt::format("  s{}: {{bounds: {{min: [{}, 0], max: [{}, 40]}}, {}{}}}\n", i, x, x + 40,
                          dice.contents(), neighbour);
    for (int n = trigger == 0 ? 1 + dice.below(2) : 0; n > 0; --n) {
      const std::string usage =
          dice.one_of({"load_and_show", "load_and_show", "load", "load_hidden", "block", "block_and_show"});
      volumes +=
          fmt::format("  v{0}_{1}: {{scenes: [s{0}], usage: {2}, {3}}}\n", i, n, usage, dice.shape_around(x));
    }
    for (int side = 0; trigger == 2 && side < 2; ++side) {
      switchers += fmt::format(
          "  w{0}_{3}: {{scene: s{0}, gate1: {{box: {{min: [{1}, 0], max: [{1}.1, 40]}}}}, gate2: {{box: "
          "{{min: "
          "[{2}, 0], max: [{2}.1, 40]}}}}}}\n",
          i, side == 0 ? x - 30 : x + 70, side == 0 ? x - 25 : x + 65, side);
    }
  }
  scenes +=
      fmt::format("  far: {{space: beyond, bounds: {{min: [0, 0], max: [60, 40]}}, {}}}\n", dice.contents());
  return scenes +
         "portals: {door: {from: {scene: s3, at: [140, 40]}, to: {scene: far, at: [5, 5]}}}\nvolumes:\n" +
         volumes + (switchers.empty() ? "" : "switchers:\n" + switchers);
}

std::string random_levels(WorldDice& dice) {
  std::string scenes = "start: l0\nobjects: {crate: {scene: m0}}\nscenes:\n", levels = "levels:\n";
  for (int i = 0; i < 3; ++i) {
    scenes += fmt::format("  m{0}: {{bounds: {{min: [0.1, -{0}.3, {0}], max: [50.7, 40.9, 20]}}, {1}}}\n", i,
                          dice.contents());
    scenes += fmt::format("  a{}: {{{}}}\n", i, dice.contents());
    scenes += fmt::format("  b{}: {{{}}}\n", i, dice.contents());
    scenes += fmt::format(
        "  yard{0}: {{space: l{0}, bounds: {{min: [50.7, 0, 0], max: [90, 40, 20]}}, neighbours: [m{0}], "
        "{1}}}\n",
        i, dice.contents());
    levels += fmt::format(
        "  l{0}: {{scene: m{0}, sublevels: [a{0}, b{0}], next: [l{1}, l{2}]{3}}}\n", i, (i + 1) % 3,
        (i + 2) % 3, dice.one_of({"", ", together: true", ", announces: {hud: puzzle, assets: [tree]}"}));
  }
  return scenes + levels;
}

}  // namespace

std::string random_world(std::uint64_t seed) {
  WorldDice dice(seed);
  const std::string settings = dice.settings();
  return settings + (dice.below(2) == 0 ? random_open_world(dice) : random_levels(dice));
}

}  // namespace levelsim
