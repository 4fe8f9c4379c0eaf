// Loading screens, reloads, shared sublevels and declared participants, together in generated worlds.

#include "tests/sim/runtime/random_roam.h"

namespace levelsim {
namespace {

RunResult roam_changing_levels(std::uint64_t seed, const RunOptions& options) {
  std::string world;
  for (std::uint64_t tried = seed * 100; world.find("levels:") == std::string::npos; ++tried)
    world = random_world(tried);
  const Setup setup(parse_world(
      world, "random.yaml",
      {.sets = {seed % 2 == 0 ? "flow.loading_screen=true" : "flow.loading_screen=false",
                "levels.l0.next=[l0, l1]", "levels.l1.next=[l0, l1, l2]", "levels.l1.sublevels=[a1, a0, b1]",
                "levels.l2.sublevels=[a2, b2, b1]", "levels.l1.directions={l0: +x, l2: -y}",
                "levels.l2.padding=7.3",
                "participants.fade.phases={boot: 1s, transition.pre: [0s, 1s], restart.main: [0s, 50ms]}",
                "participants.lift={scene: a0, clock: game, phases: {transition.pre: 300ms, transition.post: "
                "1s}}"}}));
  RandomChoices choices(seed);
  Names names;
  OrderedChecker sink(setup, names);
  RoamAmongComponents script(2min, static_cast<int>(seed % 3));
  play(setup, script, choices, names, sink, options);
  return sink.checker.take_result();
}

TEST(LevelChanges, RaiseNoFalseAlarmWithOrWithoutFaults) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(24); ++seed)
    expect_only_shortages(roam_changing_levels(seed, {.faults = every_fault(seed % 4 < 2 ? 0.04 : 0)}), seed);
}

class ExitWatcher final : public EventSink {
 public:
  void on(const Event& event) override {
    if (const auto* moved = std::get_if<ev::Moved>(&event.what)) leg_ = *moved;
    const auto* requested = std::get_if<ev::Requested>(&event.what);
    const bool is_in_door = leg_.until <= event.time && Box::flat(99, 9, 100, 11).contains(leg_.to);
    if (requested != nullptr && requested->level == LevelId(1) && is_in_door) ++taken;
  }

  int taken = 0;

 private:
  ev::Moved leg_{};
};

TEST(LevelChanges, ARoamingPlayerWalksIntoAnExitOnlyIfTransitionsAreAllowed) {
  const levelsim::Setup setup(parse_world(R"(format: 1
start: a
flow: {loading_screen: true}
scenes: {a: {bounds: {min: [0, 0], max: [100, 20]}}, b: {bounds: {min: [0, 0], max: [9, 9]}}}
levels:
  a: {scene: a, exits: {door: {to: b, box: {min: [99, 9], max: [105, 11]}}}}
  b: {scene: b, next: [a]})",
                                          "world.yaml"));
  const auto exits_taken = [&](const std::vector<RoamAction>& actions) {
    ExitWatcher watcher;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
      RandomChoices choices(seed);
      Names names;
      play(setup, *make_roaming_script(RoamOptions{.players = 1}), choices, names, watcher,
           {.roam = {.actions = actions}});
    }
    return watcher.taken;
  };
  EXPECT_GT(exits_taken({RoamAction::walk, RoamAction::transition}), 0);
  EXPECT_EQ(exits_taken({RoamAction::walk}), 0);
}

TEST(LevelChanges, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(60) / 10; ++seed) {
    const FaultRates faults = every_fault(seed % 4 < 2 ? 0.04 : 0);
    EXPECT_EQ(roam_changing_levels(seed, {.faults = faults}).digest,
              roam_changing_levels(seed, {.faults = faults, .skip_idle_frames = false}).digest)
        << "world " << seed;
  }
}

}  // namespace
}  // namespace levelsim
