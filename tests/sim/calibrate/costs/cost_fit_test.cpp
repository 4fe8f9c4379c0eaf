#include "sim/calibrate/costs/cost_fit.h"

#include <deque>
#include <sstream>

#include "sim/calibrate/costs/least_squares.h"
#include "sim/model/random_choices.h"
#include "sim/script/scenario_file.h"
#include "tests/sim/log/logged.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

// Six scenes of different mixes come up one after another, and then go.
Scenario mixed_scenes(const Scratch& scratch, const Strings& sets) {
  scratch.write("world.yaml", R"(
format: 1
start: a
platform:
  frame: {rate: 50, base: 4ms}
  costs: {object: 3us, script: 11us, collider: 17us, body: 40us, destroy: 2us, load: 1us}
streaming: {activation: {per_frame: 700}}
scenes:
  a: {bounds: {min: [0, 0], max: [9, 9]}, objects: 300}
  b: {objects: 3000, scripts: 900, colliders: 100, bodies: 10}
  c: {objects: 2000, scripts: 100, colliders: 1500, bodies: 90}
  d: {objects: 5000, scripts: 2500, colliders: 2500, bodies: 300}
  e: {objects: 900, scripts: 800, bodies: 200}
  f: {objects: 4000, colliders: 700}
)");
  return read_scenario(scratch.write("mixed.lua", R"(return { world = "world.yaml", run = function(sim)
    local scenes = { "b", "c", "d", "e", "f" }
    for _, scene in ipairs(scenes) do sim:need(scene) sim:wait("1s") end
    for _, scene in ipairs(scenes) do sim:release(scene) sim:wait("1s") end
  end })"),
                       {.sets = sets});
}

// As a game would write it: causes have no cost, and a frame costs up to `noise` more than its work.
std::string as_measured(const std::string& log, double noise, std::uint64_t seed) {
  Generator generator(seed);
  std::string measured;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t total = line.find("\"cost_us\":"); total != std::string::npos) {
      const std::size_t begin = total + 10, size = line.find(',', begin) - begin;
      const double share = static_cast<double>(generator.next() % 1000) / 1000;
      line.replace(begin, size,
                   std::to_string(std::stod(line.substr(begin, size)) * (1 + noise * share * share * share)));
      for (std::size_t at = begin; (at = line.find("\"cost_us\"", at)) != std::string::npos;)
        line[++at] = '_';
    }
    measured.append(line).append("\n");
  }
  return measured;
}

CostFit fit_of(const Scenario& scenario, const Strings& logs) {
  std::deque<std::istringstream> streams;
  std::vector<LogSource> sources;
  sources.reserve(logs.size());
  for (const std::string& log : logs)
    sources.push_back({.path = "game.jsonl", .stream = &streams.emplace_back(log)});
  return fit_costs(*scenario.setup, sources);
}

void expect_recovered(const CostFit& fit, const Platform& platform, double tolerance) {
  const auto expect_near = [&](Duration found, Duration real) {
    EXPECT_NEAR(static_cast<double>(found.count()) / static_cast<double>(real.count()), 1, tolerance)
        << real.count();
  };
  expect_near(fit.base, platform.frame.base);
  for (const auto figure :
       {&Costs::object, &Costs::script, &Costs::collider, &Costs::body, &Costs::destroy, &Costs::load}) {
    expect_near(fit.costs.*figure, platform.costs.*figure);
  }
  const auto doubles_at = static_cast<double>(platform.costs.doubles_at);
  EXPECT_NEAR(static_cast<double>(fit.costs.doubles_at), doubles_at, doubles_at * tolerance);
  EXPECT_TRUE(fit.measured[WorkKind::bodies] && !fit.measured[WorkKind::sweep]);
  ASSERT_TRUE(fit.held_out);
  EXPECT_LT(fit.held_out->p90, tolerance);
  EXPECT_EQ(fit.notes, Strings{});
}

TEST(CostFit, RecoversASimulatedPlatformWithOrWithoutTheCostOfEachCause) {
  for (const char* growth : {"platform.costs.doubles_at=0", "platform.costs.doubles_at=6000"}) {
    const Scratch scratch;
    const Scenario scenario = mixed_scenes(scratch, {growth});
    const std::string log = play_and_log(scenario).log;
    expect_recovered(fit_of(scenario, {log}), scenario.setup->platform, 0.01);
    expect_recovered(fit_of(scenario, {as_measured(log, 0, 1)}), scenario.setup->platform, 0.01);
  }
}

TEST(CostFit, RepeatedRunsSeeThroughNoiseThatOnlyAdds) {
  const Scratch scratch;
  const Scenario scenario = mixed_scenes(scratch, {"platform.costs.doubles_at=6000"});
  const std::string log = play_and_log(scenario).log;
  Strings runs;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) runs.push_back(as_measured(log, 1, seed));
  const CostFit one = fit_of(scenario, {runs[0]}), all = fit_of(scenario, runs);
  EXPECT_GT(one.held_out->p90, 0.2);
  EXPECT_GT(one.held_out->p90, one.fitted.p90);
  expect_recovered(all, scenario.setup->platform, 0.1);
}

// A game has no cause to tell of the costs that have no count.
std::string without_countless_causes(std::string log) {
  const std::string countless = R"("objects","count":0)";
  for (std::size_t at = 0; (at = log.find(countless, at)) != std::string::npos;)
    log.replace(at, 9, R"("base")");
  return log;
}

// Four scenes, each alone while it is up, in slices of 100.
CostFit fit_of_lone_scenes(const std::string& extras, double noise) {
  const Scratch scratch;
  scratch.write("world.yaml", R"(
format: 1
start: a
streaming: {activation: {per_frame: 100}, teardown: all_at_once}
guards: {bodies_last: false}
scenes:
  a: {bounds: {min: [0, 0], max: [9, 9]}}
  b: {objects: 5000, scripts: 900, colliders: 100, bodies: 50}
  c: {objects: 4500, scripts: 100, colliders: 1500, bodies: 90}
  d: {objects: 6000, scripts: 2500, colliders: 2500, bodies: 600}
  e: {objects: 4200, scripts: 800, bodies: 300}
platform:
  frame: {rate: 50, base: 1ms}
  costs: {object: 3us, script: 11us, collider: 17us, body: 40us, destroy: 2us)" +
                                  extras + "}");
  const Scenario scenario =
      read_scenario(scratch.write("alone.lua", R"(return { world = "world.yaml", run = function(sim)
    for _, scene in ipairs({ "b", "c", "d", "e" }) do
      sim:need(scene) sim:wait("2s") sim:release(scene) sim:wait("3s")
    end
  end })"),
                    {});
  return fit_of(scenario, {as_measured(without_countless_causes(play_and_log(scenario).log), noise, 1)});
}

TEST(CostFit, FindsUpkeepAndTablesThatDouble) {
  const Costs costs =
      fit_of_lone_scenes(
          ", collider_upkeep: 1us, body_upkeep: 9us, slice: 700us, regrow: 2us, regrow_at: 700", 0)
          .costs;
  EXPECT_NEAR(costs.collider_upkeep / 1.0ns, 1000, 20);
  EXPECT_NEAR(costs.body_upkeep / 1.0ns, 9000, 200);
  EXPECT_EQ(costs.slice, 0s);  // every slice is of one size, so its objects bear the cost
  EXPECT_NEAR(costs.object / 1.0us, 10, 0.5);
  EXPECT_NEAR(costs.regrow / 1.0ns, 2000, 100);
  EXPECT_EQ(costs.regrow_at, 700);
}

TEST(CostFit, FindsTheCostOfASliceAmongSlicesOfSeveralSizes) {
  const Scratch scratch;
  const Scenario scenario = mixed_scenes(scratch, {"platform.costs.slice=2ms"});
  EXPECT_NEAR(fit_of(scenario, {as_measured(without_countless_causes(play_and_log(scenario).log), 0, 1)})
                      .costs.slice /
                  1.0us,
              2000, 20);
}

TEST(CostFit, TakesNoiseForNeither) {
  const Costs costs = fit_of_lone_scenes("", 1).costs;
  EXPECT_EQ(costs.regrow, 0s);
  EXPECT_FALSE(costs.has_upkeep());
}

TEST(CostFit, SaysWhatTheLogsCannotTell) {
  const Scratch scratch;
  const Scenario scenario = mixed_scenes(scratch, {});
  const std::string both = R"( causes=[{"scene":"b","count":#},{"scene":"b","work":"scripts","count":#}])";
  const auto frame = [&](const char* cost, char count) {
    std::string line = std::string("1 frames cost_us=") + cost + both;
    std::ranges::replace(line, '#', count);
    return line;
  };
  const CostFit fit =
      fit_of(scenario, {log_of({"0 frames cost_us=1000", frame("1200", '2'), frame("1500", '5')})});
  EXPECT_NEAR(static_cast<double>((fit.costs.object + fit.costs.script) / 1ns), 100'000, 10);
  EXPECT_FALSE(fit.held_out);
  ASSERT_EQ(fit.notes.size(), 2U);
  EXPECT_THAT(fit.notes[0], HasSubstr("only their sum is known: objects, scripts;"));
  EXPECT_ANY_THROW(fit_of(scenario, {log_of({"0 loaded scene=b"})}));
}

TEST(LeastSquares, HoldsAtZeroWhatWouldBeNegative) {
  logs::LeastSquares problem(2);
  for (const double x : {1, 2, 3}) problem.add(std::array{1.0, x}, 2 * x - 1, 1);
  const logs::LeastSquares::Solution solution = problem.solve();
  EXPECT_EQ(solution.unknowns[0], 0);
  EXPECT_NEAR(solution.unknowns[1], 22.0 / 14, 1e-6);
  EXPECT_NEAR(solution.residual, 35 - 22.0 * 22 / 14, 1e-6);
}

}  // namespace
}  // namespace levelsim
