#include <unistd.h>

#include <csignal>

#include "levelsim/c/driver.h"
#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One run in four restarts, after some steps that have nothing to do with it.
constexpr const char* rare_restart = R"(
  local p = sim:join('p1')
  for _ = 1, sim:int(0, 3) do p:walk_to({ sim:int(1, 30), 10 }) end
  if sim:chance(0.25) then sim:restart() sim:wait_ready() end)";

TEST_F(Driven, ADeathIsAFindingThatShrinksAndReplaysAndCostsNoOtherRun) {
  const std::vector<std::pair<void (*)(), std::string>> deaths{
      {[] { (void)std::raise(SIGSEGV); }, "driver_crash SIGSEGV"},
      {[] { std::abort(); }, "driver_crash SIGABRT"},
      {[] { std::exit(0); }, "driver_crash exit"},
      {[] { throw std::runtime_error("oops"); }, "driver_crash exception"},
  };
  for (const auto& death : deaths) {
    sim::Trial trial = meddled(scenario(rare_restart), [&](const Tick&, auto inputs, Commands&) {
      if (has<in::RestartRequested>(inputs)) death.first();
    });
    trial.runs = 12;
    trial.out = scratch.path() / "out";
    const sim::Report report = sim::run(trial);
    ASSERT_THAT(failures(report), ElementsAre(death.second)) << report;
    EXPECT_EQ(report.runs, 12);
    EXPECT_LT(report.findings[0].count, 12);
    EXPECT_THAT(report.findings[0].story, testing::Not(testing::Contains(HasSubstr("walk")))) << report;

    trial.path = report.findings[0].replay;
    EXPECT_THAT(failures(sim::replay(trial)), ElementsAre(death.second));
    EXPECT_THROW(sim::replay({.path = trial.path}), std::runtime_error);
  }
}

TEST_F(Driven, ACallThatNeverReturnsIsAHang) {
  levelsim_driver driver{.version = LEVELSIM_C_VERSION,
                         .create = [](const levelsim_host*) -> void* { return nullptr; },
                         .call_limit_ns = 50'000'000};
  for (const bool sleeps : {true, false}) {
    static volatile bool asleep;
    asleep = sleeps;
    driver.tick = [](void*, const levelsim_tick*, const levelsim_input*, std::uint32_t) -> std::int64_t {
      while (true) {
        if (asleep) pause();
      }
    };
    EXPECT_THAT(failures(sim::run({.path = scenario(""), .c_driver = &driver})),
                ElementsAre("driver_hang tick"));
  }
}

TEST_F(Driven, ADeathInCreateOrDestroyIsAFindingToo) {
  struct DiesLast final : Driver {
    ~DiesLast() override { std::abort(); }
    Wake tick(const Tick&, std::span<const Input>, Commands& commands) override {
      commands.emplace_back(cmd::Announce{Phase::ready, Epoch(0)});
      return {never};
    }
  };
  const auto message_with = [&](const decltype(sim::Trial::make_driver)& make) {
    return sim::run({.path = scenario(""), .make_driver = make}).findings.at(0).message;
  };
  EXPECT_THAT(message_with([](const Atlas&) -> std::unique_ptr<Driver> { std::abort(); }),
              HasSubstr("in create"));
  EXPECT_THAT(message_with([](const Atlas&) { return std::make_unique<DiesLast>(); }),
              HasSubstr("in destroy"));
}

TEST_F(Driven, EachInstanceHasFreshGlobals) {
  static int instances = 0;
  const sim::Trial trial{
      .path = scenario("sim:join('p1') sim:power_cut() sim:wait('1s') sim:power_cut() sim:wait('5s')"),
      .make_driver =
          [](const Atlas& atlas) {
            if (++instances > 1) throw std::logic_error("another has been here");
            return make_manager(atlas);
          },
      .scope = sim::Scope::whole_with_saves,
      .runs = 6,
      .jobs = 2};
  const sim::Report report = sim::run(trial);
  EXPECT_TRUE(report.passed) << report;
  EXPECT_EQ(instances, 0);
}

TEST_F(Driven, ADriverThatIsNotDeterministicIsToldItsFirstDifference) {
  const sim::Report report = sim::fuzz([&] {
    sim::Trial trial = meddled(scenario("sim:join('p1')"), [](const Tick& tick, auto, Commands& commands) {
      static const std::string hud = std::to_string(getpid());
      if (tick.now == Time()) commands.emplace_back(cmd::ShowHud{hud, false});
    });
    trial.runs = 1;
    return trial;
  }());
  ASSERT_THAT(failures(report), ElementsAre("nondeterminism driver"));
  EXPECT_THAT(report.findings[0].message, testing::ContainsRegex("was first .*hud.* and then .*hud"));
}

}  // namespace
}  // namespace levelsim
