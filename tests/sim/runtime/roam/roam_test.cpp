#include "sim/runtime/roam/roam.h"

#include "tests/sim/runtime/random_roam.h"

namespace levelsim {
namespace {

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

// The events of runs from several seeds, which must have no error.
struct Roamed {
  Roamed(const std::string& world, const RoamOptions& options) : setup(parse_world(world, "world.yaml", {})) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      RandomChoices choices(seed);
      Names names;
      Sink sink{setup, names, events};
      play(setup, *make_roaming_script(options), choices, names, sink);
      for (const Finding& finding : sink.checker.take_result().findings)
        EXPECT_EQ(finding.kind, FindingKind::thrash) << finding.message;
    }
  }

  template <class What>
  std::vector<What> all() const {
    std::vector<What> found;
    for (const Event& event : events) {
      if (const auto* what = std::get_if<What>(&event.what)) found.push_back(*what);
    }
    return found;
  }

  struct Sink final : EventSink {
    Sink(const levelsim::Setup& setup, const Names& names, std::vector<Event>& all)
        : checker(setup, names), kept(all) {}
    void on(const Event& event) override {
      checker.on(event);
      kept.push_back(event);
    }

    Checker checker;
    std::vector<Event>& kept;
  };

  levelsim::Setup setup;
  std::vector<Event> events;
};

// The vault takes a second to load, and each side of it has a volume of its own.
constexpr const char* locked_vault = R"(format: 1
start: hall
platform: {disk: {latency: 10ms, bandwidth: 100MB/s}}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, persistent: true}
  vault: {bounds: {min: [100, 0], max: [120, 20]}, size: 100MB}
  yard: {bounds: {min: [120, 0], max: [200, 20]}, persistent: true}
volumes:
  west: {scenes: [vault], box: {min: [80, 0], max: [120, 20]}, enabled: false}
  east: {scenes: [vault], box: {min: [100, 0], max: [140, 20]}, enabled: false}
)";

constexpr const char* one_room = R"(format: 1
start: hall
scenes: {hall: {bounds: {min: [0, 0], max: [50, 20]}}}
)";

bool loads_the_vault(const Roamed& roamed) {
  return std::ranges::count(roamed.all<ev::Active>(), SceneId(1), &ev::Active::scene) > 0;
}

TEST(Roam, KeepsOutOfASceneBehindALockedDoor) {
  EXPECT_FALSE(loads_the_vault(Roamed(locked_vault, {.actions = {RoamAction::walk, RoamAction::teleport}})));
}

TEST(Roam, UnlocksAndLocksDoorsWithoutMakingASceneLate) {
  const Roamed roamed(locked_vault, {.players = 2});
  EXPECT_TRUE(loads_the_vault(roamed));
  EXPECT_GT(std::ranges::count(roamed.all<ev::VolumeSwitched>(), false, &ev::VolumeSwitched::enabled), 10);
}

TEST(Roam, LooksAsFarAsTheWorldAllowsAndNoFurther) {
  EXPECT_TRUE(Roamed(one_room, {.duration = 1min}).all<ev::Viewpoint>().empty());
  const std::vector<ev::Viewpoint> looks =
      Roamed(std::string(one_room) + "players: {look: 30}", {.players = 1, .duration = 1min})
          .all<ev::Viewpoint>();
  double furthest = 0;
  for (const ev::Viewpoint& look : looks) furthest = std::max(furthest, length(look.offset));
  ASSERT_NEAR(furthest, 30, 1e-9);
  EXPECT_EQ(looks.back().offset, Point{}) << "the camera comes back when the roam ends";
}

TEST(Roam, LeavesWhileDead) {
  const auto acted = Roamed(one_room, {.players = 1, .duration = 1min, .actions = {RoamAction::leave_dead}})
                         .all<ev::Acted>();
  ASSERT_GT(acted.size(), 4);
  EXPECT_EQ((std::array{acted[0].action, acted[1].action, acted[2].action, acted[3].action}),
            (std::array{Action::join, Action::die, Action::leave, Action::join}));
}

TEST(Roam, RepeatsAListedRequestOnConsecutiveFrames) {
  const Roamed roamed(one_room,
                      {.players = 0, .duration = 1min, .actions = {RoamAction::restart, RoamAction::mash}});
  std::vector<std::int64_t> frames;
  for (const Event& event : roamed.events) {
    const auto* requested = std::get_if<ev::Requested>(&event.what);
    if (requested == nullptr) continue;
    EXPECT_EQ(requested->kind, RequestKind::restart);
    frames.push_back(event.frame);
  }
  int triples = 0;
  for (std::size_t i = 2; i < frames.size(); ++i) triples += frames[i] == frames[i - 2] + 2 ? 1 : 0;
  EXPECT_GT(triples, 3);
  EXPECT_THROW(Roamed(one_room, {.actions = {RoamAction::walk, RoamAction::mash}}), Misuse);
}

TEST(Roam, SkippingIdleFramesChangesNoEvent) {
  for (std::uint64_t seed = 1; seed <= worlds_to_try(20); ++seed) expect_skipping_changes_no_event(seed, 0);
}

}  // namespace
}  // namespace levelsim
