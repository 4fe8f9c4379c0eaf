// core behind its C interface, under the simulator.

#include <gtest/gtest.h>

#include "levelsim/c/convert.h"
#include "levelsim/c/manager.h"
#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/roam/roam.h"
#include "sim/runtime/simulation.h"
#include "sim/world/world_file.h"
#include "tests/sim/runtime/random_world.h"

namespace levelsim {
namespace {

class ManagerThroughC final : public Driver {
 public:
  ManagerThroughC(const World& world, bool baked) : world_(world) {
    const levelsim_world description = c::to_c(world, storage_);
    const std::string bytes = c::bake(world);
    require(baked ? levelsim_manager_create_baked(bytes.data(), bytes.size(), LEVELSIM_C_VERSION, &manager_,
                                                  &error_)
                  : levelsim_manager_create(&description, &manager_, &error_));
  }
  ~ManagerThroughC() override { levelsim_manager_destroy(manager_); }

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    std::vector<levelsim_input> flat_inputs;
    for (const Input& input : inputs) flat_inputs.push_back(c::to_c(input));
    const levelsim_tick flat_tick = c::to_c(tick);
    levelsim_output output;
    require(levelsim_manager_tick(manager_, &flat_tick, flat_inputs.data(), flat_inputs.size(), &output,
                                  &error_));
    Wake wake;
    storage_.clear();
    if (const c::Problem problem = c::from_c(output, world_, storage_, wake, commands))
      throw std::runtime_error(*problem);
    return wake;
  }

 private:
  void require(levelsim_result result) const {
    if (result != LEVELSIM_OK) throw std::runtime_error(error_.text);
  }

  const World& world_;
  c::Storage storage_;
  levelsim_manager* manager_ = nullptr;
  levelsim_error error_{};
};

class RoamPastALift final : public Script {
  void start(Simulation& simulation) override {
    ParticipantSpec lift{.name = "lift"};
    lift.reactions[Phase::restart_pre] = lift.reactions[Phase::transition_main] = Reaction{Duration(300ms)};
    simulation.participants().add(lift);
    roam(simulation, {.players = 3, .duration = 90s}, [&simulation] { simulation.finish(); });
  }
};

// The digest covers every event, and the host makes an event or a cost of every command.
TEST(CInterface, GivesTheSameRunsAsTheManagerItself) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const levelsim::Setup setup(parse_world(random_world(seed), "random.yaml"));
    RunOptions options;
    options.faults.values.fill(Chance::of(seed % 3 == 0 ? 0.05 : 0));
    const auto digest = [&] {
      RandomChoices choices(seed);
      Names names;
      Checker checker(setup, names);
      RoamPastALift script;
      play(setup, script, choices, names, checker, options);
      return checker.take_result().digest;
    };
    const auto direct = digest();
    options.make_driver = [&](const Atlas& atlas) {
      return std::make_unique<ManagerThroughC>(atlas.world(), seed % 2 == 0);
    };
    EXPECT_EQ(digest(), direct) << "world " << seed;
  }
}

}  // namespace
}  // namespace levelsim
