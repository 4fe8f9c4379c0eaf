#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <sstream>

#include "sim/analysis/bound/bound.h"
#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/roam/roam.h"
#include "sim/runtime/simulation.h"
#include "sim/world/world_file.h"
#include "tests/sim/runtime/random_world.h"

namespace levelsim {
namespace {

// Roams, and every few frames does something that roaming never does or does only at leisure, if the traits
// allow.
class RandomRequests final : public Script {
 public:
  explicit RandomRequests(const ScenarioTraits& traits) : traits_(traits) {}

  void start(Simulation& simulation) override {
    roam(simulation, {.players = traits_.players, .duration = 40s}, [&simulation] { simulation.finish(); });
    pace_ = std::int64_t{4} << draw(simulation, 6);
    make_request(simulation);
  }

 private:
  static std::size_t draw(Simulation& simulation, std::size_t count) {
    return simulation.choices().below(simulation.choices().stream("requests"), "draw", count);
  }

  void make_request(Simulation& simulation) {
    if (simulation.is_settling()) return;
    const World& world = simulation.setup().world;
    Requests& requests = simulation.requests();
    const SceneId scene(draw(simulation, world.scenes.size()));
    switch (draw(simulation, 8)) {
      case 0:
        if (traits_.restarts) requests.restart();
        break;
      case 1: requests.save("requests"); break;
      case 2:
        if (traits_.restores) requests.restore("requests", 0);
        break;
      case 3:
        if (traits_.transitions && !world.levels.empty())
          requests.transition(LevelId(draw(simulation, world.levels.size())));
        break;
      case 4:
        if (!world.volumes.empty())
          simulation.scenes().switch_volume(VolumeId(draw(simulation, world.volumes.size())),
                                            draw(simulation, 3) > 0);
        break;
      case 5:
        if (traits_.holds_scenes)
          simulation.scenes().need("requests", scene, static_cast<Want>(draw(simulation, 4)),
                                   draw(simulation, 2) == 1);
        break;
      default:
        if (traits_.moves && simulation.players().count() > 0 && world.scenes[scene].bounds)
          simulation.players().teleport(PlayerId(draw(simulation, simulation.players().count())), {scene},
                                        {});
    }
    const auto frames = static_cast<std::int64_t>(draw(simulation, static_cast<std::size_t>(pace_))) + 1;
    simulation.scheduler().after(frames * 10ms, [this, &simulation] { make_request(simulation); });
  }

  ScenarioTraits traits_;
  std::int64_t pace_ = 1;
};

// One blocking or unsliced scene makes a bound so wide that it would hide any mistake about the others.
WorldFile vary(WorldFile file, Generator random) {
  const auto sometimes = [&](std::uint64_t one_in) { return random.below(one_in) == 0; };
  const auto up_to = [&](std::uint64_t most) { return static_cast<std::int64_t>(random.below(most)) + 1; };
  World& world = file.world;
  const bool tame = !sometimes(4), odd = sometimes(2);
  for (Scene& scene : world.scenes) {
    scene.blocking = scene.blocking && !tame;
    scene.sliced = scene.sliced || tame;
    if (odd) scene.counts = {up_to(3000), up_to(900), up_to(2) * up_to(400), up_to(30) - 1};
    if (odd) scene.size = {up_to(3'000'000)};
  }
  for (Volume& volume : world.volumes) {
    if (tame && (volume.usage == Usage::block || volume.usage == Usage::block_and_show))
      volume.usage = Usage::load_and_show;
  }
  if (!world.levels.empty() && sometimes(2)) {
    // With nothing for players to stream, a level's scenes come up undisturbed.
    for (Scene& scene : world.scenes) {
      scene.neighbours.clear();
      if (!scene.level) scene.bounds.reset();
    }
  }
  for (bool* rule : {&world.engine.soft_budgets, &world.engine.one_at_a_time, &world.engine.disable_pass,
                     &world.guards.bodies_last, &world.guards.urgent_first}) {
    if (sometimes(6)) *rule = !*rule;
  }
  if (sometimes(3)) world.streaming.activation.batch = up_to(60);
  if (sometimes(8)) world.flow.overlap = FlowSettings::Overlap::allow;
  if (sometimes(4)) world.flow.timeout = up_to(100) * 10ms;
  if (sometimes(3)) file.platform.costs.reset = 0s;
  if (sometimes(3)) world.flow.reset_per_frame = up_to(4000);
  if (Costs& costs = file.platform.costs; sometimes(3)) {
    costs.collider_upkeep = up_to(20) * 1us;
    costs.body_upkeep = up_to(500) * 1us;
    costs.slice = up_to(5000) * 1us;
    costs.regrow = up_to(20) * 1us;
    costs.regrow_at = up_to(2000);
  }
  if (sometimes(12)) file.platform.frame.spread = up_to(9000) * 1us;
  if (!world.levels.empty()) {
    Level &first = world.levels[LevelId(0)], &second = world.levels[LevelId(1)];
    if (sometimes(3)) first.next.emplace_back(0);
    if (sometimes(3)) second.sublevels.push_back(first.sublevels.front());
    world.flow.loading_screen = sometimes(4);
  }
  return file;
}

// Empty, which allows all, for a third of the worlds. Otherwise few or many of those that need no remote
// player.
std::vector<RoamAction> draw_actions(Generator random) {
  std::vector<RoamAction> actions;
  if (random.below(3) == 0) return actions;
  const bool may_move = random.below(4) > 0;
  for (const RoamAction action : all_of<RoamAction>()) {
    if (action < RoamAction::kick && (may_move || action > RoamAction::carry) && random.below(2) == 0)
      actions.push_back(action);
  }
  return actions;
}

ScenarioTraits draw_traits(Generator random, const std::vector<RoamAction>& actions) {
  ScenarioTraits traits = traits_of_roaming(actions);
  traits.players = 1 + static_cast<int>(random.below(4));
  traits.holds_scenes = random.below(10) == 0;
  for (const Fault fault : {Fault::fast_disk, Fault::read_error, Fault::memory_pressure, Fault::power_cut}) {
    if (random.below(6) == 0) traits.faults[fault] = Chance::of(0.1);
  }
  return traits;
}

void expect_within_bound(std::uint64_t seed) {
  const Setup setup(vary(parse_world(random_world(seed), "random.yaml"), Generator(~seed)));
  std::vector<RoamAction> actions = draw_actions(Generator(seed * 5));
  if (setup.world.levels.empty()) std::erase(actions, RoamAction::transition);
  const ScenarioTraits traits = draw_traits(Generator(seed * 3), actions);
  RandomChoices choices(seed);
  Names names;
  Checker checker(setup, names);
  RandomRequests script(traits);
  play(setup, script, choices, names, checker, {.faults = traits.faults, .roam = {.actions = actions}});
  const CostlyFrame found = checker.take_result().frames.worst;
  const FrameBound bound = bound_frame_cost(setup, traits);
  for (const Cause& cause : found.causes) {
    RC_LOG() << fmt::format("{} {}: {} ns, of {} ns in the bound\n", cause.count, name_of(cause.work),
                            cause.cost.count(), bound.parts[cause.work].count());
  }
  RC_LOG() << fmt::format("The bound is for a frame {}. {}\n", bound.situation,
                          fmt::join(bound.assumptions, " "));
  RC_ASSERT(found.cost.count() <= bound.cost.value().count());
  RC_TAG(found.cost * 10 >= *bound.cost * 9 ? "within a tenth" : "further below");
}

TEST(Bound, NoFrameOfARandomWorldExceedsIt) {
  // LEVELSIM_WORLDS asks for a longer search than a test run has time for.
  const char* asked = std::getenv("LEVELSIM_WORLDS");
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = asked != nullptr ? std::stoi(asked) : 20;
  rc::detail::TestListenerAdapter quiet;
  const auto property = [] {
    expect_within_bound(
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
  };
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, quiet);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
  if (asked != nullptr) std::puts(message.str().c_str());
}

}  // namespace
}  // namespace levelsim
