// Changes that no input announces. Unless each brings the driver a tick, it takes effect later when idle
// frames are skipped than when they are stepped through.

#include "sim/runtime/net/network.h"
#include "tests/sim/runtime/rehearsal.h"

namespace levelsim {
namespace {

class Skipping : public Rehearsal {
 protected:
  Skipping() { playing_time = 30s; }

  // Leaves the events of the run that skipped.
  void expect_same_events(const std::function<void(Simulation&)>& story) {
    options.skip_idle_frames = false;
    rehearse(story);
    const auto stepped = run_result.digest;
    options.skip_idle_frames = true;
    rehearse(story);
    EXPECT_EQ(run_result.digest, stepped);
  }

  Time requested(SceneId scene) const {
    for (const auto& [time, request] : all<ev::LoadRequested>()) {
      if (request.scene == scene) return time;
    }
    return never;
  }

  static void need_after(Simulation& simulation, Duration delay, SceneId scene, Want want) {
    simulation.scheduler().after(
        delay, [&simulation, scene, want] { simulation.scenes().need("story", scene, want); });
  }
};

// The vault waits for room because the cave, whose read takes 10 s and cannot be cancelled, is on its way
// out.
TEST_F(Skipping, MemoryPressureEndsWhileAReadWaits) {
  world = R"(format: 1
start: hall
engine: unreal4
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 10MB/s}, memory: 200MB}
streaming: {unload: {after: 0s}, sweep: never}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}}
  cave: {size: 100MB}
  vault: {size: 100MB}
)";
  const SceneId vault(2);
  options.faults[Fault::memory_pressure] = Chance::of(1);  // from the hall's read, for 5 s
  expect_same_events([&](Simulation& simulation) {
    need_after(simulation, 1s, cave, Want::active);
    need_after(simulation, 2s, cave, Want::none);
    need_after(simulation, 3s, vault, Want::active);
  });
  EXPECT_EQ(requested(vault), Time(5s));
}

// The vault waits for the cave in the same way, until the sweep at 7 s frees the rock that the shed has left.
TEST_F(Skipping, ASweepMakesRoomForARead) {
  world = R"(format: 1
start: hall
engine: unreal4
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 10MB/s}, memory: 200MB}
streaming: {unload: {after: 0s}, sweep: {every: 7s}}
assets: {rock: {size: 5MB}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}}
  cave: {size: 100MB}
  vault: {size: 100MB}
  shed: {assets: [rock]}
)";
  const SceneId vault(2), shed(3);
  expect_same_events([&](Simulation& simulation) {
    need_after(simulation, 0s, shed, Want::active);
    need_after(simulation, 1s, shed, Want::none);
    need_after(simulation, 2s, cave, Want::active);
    need_after(simulation, 3s, cave, Want::none);
    need_after(simulation, 4s, vault, Want::active);
  });
  EXPECT_EQ(requested(vault), all<ev::Swept>().at(0).first + 20ms);
}

// The shed's teardown takes a frame's whole allowance, so the cave's has not begun when the player comes.
TEST_F(Skipping, ATeardownIsCalledOffUnderAnArrivingPlayer) {
  world = R"(format: 1
start: hall
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}}
streaming: {activation: {per_frame: 100}, teardown: {per_frame: 100}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, persistent: true}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, objects: 100}
  shed: {objects: 100}
)";
  const SceneId shed(2);
  Time asked;
  expect_same_events([&](Simulation& simulation) {
    need_after(simulation, 0s, cave, Want::active);
    need_after(simulation, 0s, shed, Want::active);
    need_after(simulation, 1s, shed, Want::loaded);
    need_after(simulation, 1s, cave, Want::loaded);
    simulation.scheduler().after(1020ms, [this, &simulation, &asked] {
      asked = simulation.clock().now();
      simulation.players().teleport(player, {.scene = cave}, [](bool) {});
    });
  });
  EXPECT_EQ(last<ev::Arrived>(), asked + 20ms);
  for (const auto& [time, inactive] : all<ev::Inactive>()) EXPECT_NE(inactive.scene, cave);
}

// The client holds the old level's scene, so the level stays for as long as transition.post awaits the
// client. A restart then interrupts that phase.
TEST_F(Skipping, PeersAreDismissedWhileALevelWaitsForThem) {
  world = R"(format: 1
start: one
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}}
flow: {overlap: interrupt}
network: {jitter: 0s}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}}
  cave: {bounds: {min: [0, 0], max: [100, 20]}}
levels:
  one: {scene: hall, next: [two]}
  two: {scene: cave}
)";
  expect_same_events([&](Simulation& simulation) {
    const MachineId client = simulation.network().machine_for("p2", nullptr);
    simulation.network().reach(client).players().join("p2", {}, [](bool) {});
    simulation.scheduler().after(1s, [&simulation, client] {
      ParticipantSpec fade{.name = "fade"};
      fade.reactions[Phase::transition_post] = Reaction{Duration(10s)};
      simulation.network().reach(client).participants().add(fade);
      simulation.network().reach(client).scenes().need("story", hall, Want::loaded);
    });
    simulation.scheduler().after(2s, [&simulation] { simulation.requests().transition(LevelId(1)); });
    simulation.scheduler().after(5s, [&simulation] { simulation.requests().restart(); });
  });
  const auto phases = all<ev::PhaseBegan>();
  const auto restart =
      std::ranges::find(phases, Phase::restart_notice, [](const auto& each) { return each.second.phase; });
  ASSERT_NE(restart, phases.end());
  EXPECT_GT(restart->first, Time(5s));
  EXPECT_LT(restart->first, Time(5200ms));
}

}  // namespace
}  // namespace levelsim
