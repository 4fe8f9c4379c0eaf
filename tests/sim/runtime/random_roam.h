#pragma once

// Roaming in generated worlds, for the tests of properties that hold in every world.

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/net/network.h"
#include "sim/runtime/roam/roam.h"
#include "sim/world/world_file.h"
#include "tests/sim/runtime/random_world.h"

namespace levelsim {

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

inline RunResult roam_random_world(std::uint64_t seed, Duration duration, const RunOptions& options,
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
inline std::uint64_t worlds_to_try(std::uint64_t usual) {
  const char* asked = std::getenv("LEVELSIM_WORLDS");
  return asked != nullptr ? std::stoull(asked) : usual;
}

inline FaultRates every_fault(double rate) {
  FaultRates rates;
  rates.values.fill(Chance::of(rate));
  return rates;
}

inline void expect_only_shortages(const RunResult& run_result, std::uint64_t seed) {
  const std::set<FindingKind> shortages{FindingKind::hitch, FindingKind::late_scene, FindingKind::thrash,
                                        FindingKind::out_of_memory, FindingKind::dropped_peer};
  for (const Finding& finding : run_result.findings) {
    EXPECT_TRUE(shortages.contains(finding.kind)) << "world " << seed << ": " << finding.message;
  }
}

inline void expect_skipping_changes_no_event(std::uint64_t seed, int remote) {
  const FaultRates faults = every_fault(seed % 2 == 0 ? 0.04 : 0);
  EXPECT_EQ(roam_random_world(seed, 1min, {.faults = faults}, remote).digest,
            roam_random_world(seed, 1min, {.faults = faults, .skip_idle_frames = false}, remote).digest)
      << "world " << seed;
}

}  // namespace levelsim
