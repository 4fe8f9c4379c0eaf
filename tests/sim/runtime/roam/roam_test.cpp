#include "sim/runtime/roam/roam.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/net/network.h"
#include "sim/world/world_file.h"
#include "tests/sim/runtime/random_world.h"

namespace levelsim {
namespace {

// Roams among components that are slow but sound.
class RoamAmongComponents final : public Script {
 public:
  RoamAmongComponents(Duration duration, int remote) : duration_(duration), remote_(remote) {}

  void start(Simulation& simulation) override {
    ParticipantSpec camera{.name = "camera"},
        door{.name = "door", .owner = simulation.setup().world.start, .game_clock = true};
    for (const Phase phase : all_of<Phase>()) {
      if (phase != Phase::boot) camera.reactions[phase] = Reaction{Duration(150ms)};
      door.reactions[phase] = Reaction{Duration(400ms)};
    }
    simulation.participants().add(camera);
    simulation.participants().add(door);
    roam(simulation, {.players = 3, .duration = duration_, .remote = remote_},
         [&simulation] { simulation.finish(); });
    if (const MachineId client = simulation.network().find("p3")) {
      simulation.network().reach(client).participants().add(camera);
      simulation.network().reach(client).participants().add(door);
    }
  }

 private:
  Duration duration_;
  int remote_;
};

class OrderedChecker final : public EventSink {
 public:
  OrderedChecker(const Setup& setup, const Names& names) : checker(setup, names) {}

  void on(const Event& event) override {
    EXPECT_GE(event.time, std::exchange(latest_, event.time));
    checker.on(event);
  }

  Checker checker;

 private:
  Time latest_;
};

RunResult roam_random_world(std::uint64_t seed, Duration duration, const RunOptions& options,
                            int remote = 0) {
  const Setup setup(
      parse_world(random_world(seed), "random.yaml",
                  {.sets = {seed % 4 == 3 ? "flow.reset_per_frame=50" : "flow.reset_per_frame=0",
                            seed % 5 == 2 ? "platform.frame.spread=9ms" : "platform.frame.spread=0s"}}));
  RandomChoices choices(seed);
  Names names;
  OrderedChecker sink(setup, names);
  RoamAmongComponents script(duration, remote);
  play(setup, script, choices, names, sink, options);
  return sink.checker.take_result();
}

// LEVELSIM_WORLDS asks for a longer search than a test run has time for.
std::uint64_t worlds_to_try(std::uint64_t usual) {
  const char* asked = std::getenv("LEVELSIM_WORLDS");
  return asked != nullptr ? std::stoull(asked) : usual;
}

FaultRates every_fault(double rate) {
  FaultRates rates;
  rates.values.fill(Chance::of(rate));
  return rates;
}

void expect_only_shortages(const RunResult& run_result, std::uint64_t seed) {
  const std::set<FindingKind> shortages{FindingKind::hitch, FindingKind::late_scene, FindingKind::thrash,
                                        FindingKind::out_of_memory, FindingKind::dropped_peer};
  for (const Finding& finding : run_result.findings) {
    EXPECT_TRUE(shortages.contains(finding.kind)) << "world " << seed << ": " << finding.message;
  }
}

TEST(Roam, RaisesNoFalseAlarmWithTheGuardsOn) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(40); ++seed)
    expect_only_shortages(roam_random_world(seed, 2min, {}), seed);
}

TEST(Roam, TheGuardsCopeWithEveryFault) {
  std::int64_t faults = 0;
  for (std::uint64_t seed = 1; seed <= worlds_to_try(40); ++seed) {
    const RunResult run_result = roam_random_world(seed, 2min, {.faults = every_fault(0.04)});
    expect_only_shortages(run_result, seed);
    faults += run_result.faults;
  }
  EXPECT_GT(faults, 100);
}

TEST(Roam, KeepsOutOfASceneBehindALockedDoor) {
  for (const bool open : {true, false}) {
    const levelsim::Setup setup(parse_world(
        R"(format: 1
start: hall
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, persistent: true}
  vault: {bounds: {min: [100, 0], max: [120, 20]}, size: 1MB}
  yard: {bounds: {min: [120, 0], max: [200, 20]}, persistent: true}
volumes:
  door: {scenes: [vault], box: {min: [60, 0], max: [160, 20]}}
)",
        "vault.yaml", {.sets = {open ? "volumes.door.enabled=true" : "volumes.door.enabled=false"}}));
    RandomChoices choices(1);
    Names names;
    Checker checker(setup, names);
    play(setup, *make_roaming_script(), choices, names, checker);
    const RunResult run_result = checker.take_result();
    for (const Finding& finding : run_result.findings)
      EXPECT_EQ(finding.kind, FindingKind::thrash) << finding.message;
    EXPECT_EQ(run_result.peak_memory, open ? 1_MB : 0_MB);
  }
}

void expect_skipping_changes_no_event(std::uint64_t seed, int remote) {
  const FaultRates faults = every_fault(seed % 2 == 0 ? 0.04 : 0);
  EXPECT_EQ(roam_random_world(seed, 1min, {.faults = faults}, remote).digest,
            roam_random_world(seed, 1min, {.faults = faults, .skip_idle_frames = false}, remote).digest)
      << "world " << seed;
}

TEST(Roam, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed) expect_skipping_changes_no_event(seed, 0);
  expect_skipping_changes_no_event(782, 0);  // memory pressure ends while a read waits for room
}

// One remote player, two, or three and a dedicated server.
int remote_players_for(std::uint64_t seed) { return 1 + static_cast<int>(seed % 3); }

TEST(RoamOnline, RaisesNoFalseAlarmWithTheGuardsOn) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed) {
    const RunResult run_result = roam_random_world(seed, 2min, {}, remote_players_for(seed));
    expect_only_shortages(run_result, seed);
    EXPECT_EQ(std::ssize(run_result.machines), remote_players_for(seed));
  }
}

TEST(RoamOnline, TheGuardsCopeWithEveryFault) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed)
    expect_only_shortages(
        roam_random_world(seed, 2min, {.faults = every_fault(0.04)}, remote_players_for(seed)), seed);
}

TEST(RoamOnline, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(10); ++seed)
    expect_skipping_changes_no_event(seed, remote_players_for(seed));
  // Peers are dismissed while a level waits for them; a teardown is called off; a sweep makes room for a
  // read.
  for (const std::uint64_t seed : {196U, 798U, 6034U})
    expect_skipping_changes_no_event(seed, remote_players_for(seed));
}

}  // namespace
}  // namespace levelsim
