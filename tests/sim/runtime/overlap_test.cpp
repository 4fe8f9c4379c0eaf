// Begins each operation on every frame of each other one. The checks must find nothing, and the world and the
// save must end as if the two operations had run one after the other.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/net/network.h"
#include "sim/world/world_file.h"

namespace levelsim {
namespace {

constexpr const char* overlap_settings = R"(format: 1
platform: {frame: {rate: 50, base: 1ms}, disk: {latency: 10ms, bandwidth: 100MB/s}}
objects: {crate: {scene: a}, key: {scene: c}}
)";
constexpr const char* overlap_open_world = R"(start: a
scenes:
  a: {bounds: {min: [0, 0], max: [100, 20]}, objects: 50, neighbours: [b, c]}
  b: {bounds: {min: [100, 0], max: [200, 20]}, objects: 50}
  c: {bounds: {min: [0, 20], max: [200, 40]}, objects: 50}
)";
constexpr const char* overlap_levels = R"(start: first
scenes:
  a: {bounds: {min: [0, 0], max: [100, 20]}, objects: 50}
  b: {objects: 50}
  c: {objects: 50}
  d: {bounds: {min: [0, 0], max: [100, 20]}, objects: 50}
levels:
  first: {scene: a, sublevels: [b, c], together: true}
  second: {scene: d}
)";

enum class Operation : std::uint8_t { transition, restart, save, restore, power_cut, join, remote_join };
constexpr std::array operation_names{"transition", "restart", "save",       "restore",
                                     "power cut",  "join",    "remote join"};

// Each names the state of scenes a, b and c, and then the scenes that the crate and the key are in.
constexpr std::string_view as_authored = "---ac", as_saved = "sssbb", as_played = "pppca";

// What the operations do when they do not overlap.
struct SerialGame {
  std::string_view world = as_played, slot = as_saved;
  bool in_first_level = true;

  SerialGame then(Operation operation) const {
    SerialGame next = *this;
    if (operation == Operation::transition) next.in_first_level = false;
    if (operation == Operation::restart && in_first_level) next.world = as_authored;
    if (operation == Operation::save) next.slot = world;
    if (operation == Operation::restore) next.world = slot;
    if (operation == Operation::power_cut) next = {as_authored, slot, true};
    return next;
  }
  std::string text() const { return fmt::format("{} {}", world, slot); }
};

class OverlapScript final : public Script {
 public:
  OverlapScript(Operation first, Operation second, int frames_between, bool online)
      : first_(first), second_(second), frames_between_(frames_between), online_(online) {}

  void start(Simulation& simulation) override {
    sim_ = &simulation;
    simulation.players().join("host", {}, [](bool) {});
    if (online_) join(true, [](bool) {});
    at(2s, [this] {
      arrange(as_saved);
      sim_->requests().save("slot");
    });
    at(3s, [this] { arrange(as_played); });
    at(4s, [this] { begin(first_); });
    at(4s + frames_between_ * 20ms, [this] {
      overlapped = frames_between_ < 2 || is_joining_ || !sim_->is_ready() || sim_->requests().any_pending();
      begin(second_);
    });
    at(8s, [this] {
      if (!sim_->setup().world.levels.empty()) sim_->requests().transition(LevelId(0));
    });
    at(10s, [this] {
      result = look();
      sim_->requests().restore("slot", 0);
    });
    at(11s, [this] {
      result += " " + look();
      sim_->finish();
    });
  }

  bool overlapped = false;
  std::string result;  // the world, and then the save

 private:
  void at(Duration time, Callback step) { sim_->scheduler().after(time, std::move(step)); }

  void join(bool remote, Done done) {
    const std::string name = fmt::format("p{}", ++guests_);
    Simulation& machine = remote ? sim_->network().reach(sim_->network().machine_for(name, nullptr)) : *sim_;
    machine.players().join(name, {}, std::move(done));
  }

  void begin(Operation operation) {
    switch (operation) {
      case Operation::transition: sim_->requests().transition(LevelId(1)); break;
      case Operation::restart: sim_->requests().restart(); break;
      case Operation::save: sim_->requests().save("slot"); break;
      case Operation::restore: sim_->requests().restore("slot", 0); break;
      case Operation::power_cut: sim_->cut_power(); break;
      case Operation::join:
      case Operation::remote_join:
        is_joining_ = true;
        join(operation == Operation::remote_join, [this](bool) { is_joining_ = false; });
        break;
    }
  }

  void arrange(std::string_view state) {
    for (const std::size_t i : {0U, 1U, 2U})
      EXPECT_TRUE(sim_->contents().set_state(SceneId(i), "chest", state.substr(i, 1)));
    for (const std::size_t i : {0U, 1U})
      sim_->contents().move_object(ObjectId(i), SceneId(static_cast<std::size_t>(state[3 + i] - 'a')));
  }

  std::string look() const {
    std::string state;
    for (const std::size_t i : {0U, 1U, 2U})
      state += sim_->contents().state(SceneId(i), "chest").value_or("-");
    for (const std::size_t i : {0U, 1U}) {
      const ObjectStatus object = sim_->contents().object(ObjectId(i));
      state += object.instances == 1 ? sim_->setup().world.scenes[object.scene].name : "?";
    }
    return state;
  }

  Operation first_, second_;
  int frames_between_;
  bool online_;
  Simulation* sim_ = nullptr;
  int guests_ = 0;
  bool is_joining_ = false;
};

// A power cut or an interruption may leave the other operation undone.
std::vector<std::string> serial_results(Operation first, Operation second, bool interrupts) {
  const SerialGame game;
  std::vector<std::string> results{game.then(first).then(second).text(),
                                   game.then(second).then(first).text()};
  if (first == Operation::power_cut) results.push_back(game.then(first).text());
  if (second == Operation::power_cut || interrupts) results.push_back(game.then(second).text());
  return results;
}

void try_on_every_frame(const Setup& setup, Operation first, Operation second, bool online) {
  const bool interrupts = setup.world.flow.overlap == FlowSettings::Overlap::interrupt;
  for (int frames = 0; frames < 100; ++frames) {
    SCOPED_TRACE(fmt::format("{} on frame {} of a {}", operation_names.at(static_cast<std::size_t>(second)),
                             frames, operation_names.at(static_cast<std::size_t>(first))));
    OverlapScript script(first, second, frames, online);
    RandomChoices choices(1);
    Names names;
    Checker checker(setup, names);
    play(setup, script, choices, names, checker);
    for (const Finding& finding : checker.take_result().findings) {
      // The script's own return to the first level is the thrash.
      ASSERT_EQ(finding.kind, FindingKind::thrash) << finding.message;
    }
    ASSERT_THAT(serial_results(first, second, interrupts), testing::Contains(script.result));
    if (!script.overlapped) return;
  }
  FAIL() << "the first operation never ended";
}

struct OverlapCase {
  bool levels = false, sliced = false, online = false, interrupts = false;
};

void try_each_pair(OverlapCase overlap) {
  std::vector<std::string> sets;
  if (overlap.sliced) sets = {"flow.reset_per_frame=50", "streaming.activation={per_frame: 25}"};
  if (overlap.interrupts) sets.emplace_back("flow.overlap=interrupt");
  const std::string text =
      std::string(overlap_settings) + (overlap.levels ? overlap_levels : overlap_open_world);
  const Setup setup(parse_world(text, "overlap.yaml", {.sets = sets}));
  const int begin = overlap.levels ? 0 : 1;
  const int end = overlap.interrupts ? 2 : static_cast<int>(operation_names.size());
  for (int first = begin; first < end; ++first) {
    for (int second = begin; second < end; ++second)
      try_on_every_frame(setup, static_cast<Operation>(first), static_cast<Operation>(second),
                         overlap.online);
  }
}

TEST(OverlappingOperations, InAnOpenWorld) { try_each_pair({}); }
TEST(OverlappingOperations, InASlicedOpenWorld) { try_each_pair({.sliced = true}); }
TEST(OverlappingOperations, InLevels) { try_each_pair({.levels = true}); }
TEST(OverlappingOperations, InSlicedLevels) { try_each_pair({.levels = true, .sliced = true}); }
TEST(OverlappingOperations, WithAClient) { try_each_pair({.levels = true, .sliced = true, .online = true}); }
TEST(OverlappingOperations, ThatInterruptEachOther) {
  for (const bool sliced : {false, true})
    try_each_pair({.levels = true, .sliced = sliced, .interrupts = true});
}

}  // namespace
}  // namespace levelsim
