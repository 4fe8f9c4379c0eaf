#include "sim/search/explore/explore.h"

#include <gmock/gmock.h>

#include <set>

#include "levelsim/manager.h"
#include "sim/script/scenario_file.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

struct ExploredCase {
  const char* name;
  const char* story;  // comes between `declare`, which adds a participant, and a restart
  std::vector<std::string> sets;
  std::vector<Fault> faults;
  const char* finding;  // one that it must have; null if it must have none
  bool merges = true;
  bool interrupted = false;
};

class Explored : public testing::Test {
 protected:
  ExploreOutcome search(const ExploredCase& given, bool prune, RunOptions options = {}) const {
    folder_.write("world.yaml", R"(format: 1
start: room
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}}
flow: {timeout: none}
scenes:
  room: {bounds: {min: [0, 0], max: [20, 20]}, size: 1MB}
)");
    const std::string path =
        folder_.write("s.lua", std::string(R"(return { world = "world.yaml", run = function(sim)
  local function declare(name, time) return sim:participant(name, { ["restart.pre"] = time or "40ms" }) end
  sim:wait_ready()
  )") + given.story + "\n  sim:restart()\n  sim:wait_ready()\nend }");
    options.shuffle = true;
    options.interrupts[Interrupt::restart] = given.interrupted;
    for (const Fault fault : given.faults) options.faults[fault] = Chance::of(0.1);
    ExploreOutcome outcome = explore({read_scenario(path, {.sets = given.sets}), options}, {.prune = prune});
    EXPECT_EQ(outcome.failure.value_or(TaskFailure{}).message, "");
    EXPECT_TRUE(outcome.exploration.is_complete());
    return outcome;
  }

  static std::set<std::string> titles(const ExploreOutcome& outcome) {
    std::set<std::string> found;
    for (const auto& [identity, group] : outcome.tally.findings)
      found.insert(std::string(name_of(identity.kind)) + " " + identity.subject +
                   (identity.is_warning ? "?" : ""));
    return found;
  }

 private:
  Scratch folder_;
};

const ExploredCase four_declared{"sound", "for i = 1, 4 do declare('p' .. i) end"};

const ExploredCase explored_cases[] = {
    four_declared,
    {"one_order_of_functions_locks",
     R"(
       declare('a', '100ms') declare('b', '100ms')
       local order = ''
       for _, name in ipairs({ 'x', 'y', 'z' }) do
         sim:participant(name, { ['restart.pre'] = function(ticket)
           sim:wait('40ms')
           order = order .. name
           if order ~= 'zxy' then ticket:done() end
         end })
       end)",
     {},
     {},
     "soft_lock y"},
    {"a_function_between_reports",
     R"(
       local victims = { declare('a'), declare('b'), declare('c') }
       sim:participant('reaper', { ['restart.pre'] = function(ticket)
         sim:wait('40ms')
         for _, victim in ipairs(victims) do victim:destroy() end
         ticket:done()
       end }))",
     {"guards.release_departed=false"},
     {},
     "soft_lock c"},
    {"a_choice_after_the_orders",
     R"(
       declare('a') declare('b') declare('c')
       local early = sim:int(1, 3)
       sim:participant('d', { ['restart.main'] = function(ticket)
         sim:check(early * 10 + sim:int(1, 3) ~= 32, 'needle')
         ticket:done()
       end }))",
     {},
     {},
     "assertion needle"},
    {"silence", "declare('a') declare('b') declare('c')", {}, {Fault::silent}, "soft_lock b"},
    {"guards_cope",
     "declare('a') declare('b') declare('c')",
     {"flow.timeout=2s"},
     {Fault::late, Fault::twice, Fault::destroyed},
     nullptr},
    {"the_counter",
     "declare('a') declare('b') declare('c', '200ms')",
     {"guards.named_tickets=false"},
     {Fault::twice},
     "open_ticket c",
     false},
    {"reports_after_a_timeout",
     R"(
       declare('a', '100ms') declare('b', '100ms') declare('c', '100ms')
       sim:participant('d', { ['restart.main'] = '60ms' }))",
     {"flow.timeout=60ms", "guards.named_tickets=false"},
     {},
     "stale_report b",
     false},
    {"overlapping_restarts",
     "declare('a') declare('b')",
     {"flow.overlap=allow"},
     {},
     "open_ticket a",
     true,
     true},
};

class ExploredBothWays : public Explored, public testing::WithParamInterface<ExploredCase> {};

TEST_P(ExploredBothWays, PruningLosesNoFinding) {
  const ExploredCase& given = GetParam();
  const ExploreOutcome pruned = search(given, true), whole = search(given, false);
  EXPECT_EQ(titles(pruned), titles(whole));
  if (given.finding != nullptr) {
    EXPECT_THAT(titles(pruned), testing::Contains(given.finding));
  } else {
    EXPECT_THAT(titles(pruned), testing::IsEmpty());
  }
  EXPECT_EQ(whole.exploration.pruned, 0);
  EXPECT_EQ(pruned.exploration.runs < whole.exploration.runs, given.merges);
}

void PrintTo(const ExploredCase& given, std::ostream* out) { *out << given.name; }

INSTANTIATE_TEST_SUITE_P(Cases, ExploredBothWays, testing::ValuesIn(explored_cases));

TEST_F(Explored, ReportsOfOneFrameMergeIntoSubsets) {
  EXPECT_EQ(search(four_declared, false).exploration.runs, 24);
  const Exploration pruned = search(four_declared, true).exploration;
  EXPECT_EQ(pruned.runs, 1);
  EXPECT_EQ(pruned.pruned, 32 - 15);  // the steps between subsets of four, less the first into each
}

TEST_F(Explored, ReportsOfDifferentFramesKeepTheirOrder) {
  EXPECT_EQ(search({"apart", "declare('a', '40ms') declare('b', '60ms')"}, false).exploration.runs, 1);
}

TEST_F(Explored, ADriverWithoutAHashHasEveryOrderPlayedOut) {
  struct Opaque final : Driver {
    explicit Opaque(const Atlas& atlas) : inner(make_manager(atlas)) {}
    Wake tick(const Tick& now, std::span<const Input> inputs, Commands& commands) override {
      return inner->tick(now, inputs, commands);
    }
    std::unique_ptr<Driver> inner;
  };
  const RunOptions options{.make_driver = [](const Atlas& atlas) { return std::make_unique<Opaque>(atlas); }};
  EXPECT_EQ(search(four_declared, true, options).exploration.runs, 24);
}

TEST_F(Explored, AnInterruptionIsTriedOnceOnEachFrameWithOrWithoutSkipping) {
  const auto slow = [](const char* story) { return ExploredCase{.story = story, .interrupted = true}; };
  const ExploreOutcome shorter = search(slow("declare('a', '100ms')"), true);
  const ExploreOutcome longer = search(slow("declare('a', '300ms')"), true);
  EXPECT_EQ(longer.exploration.runs - shorter.exploration.runs, 10);
  EXPECT_EQ(longer.exploration.reach.interruptions, longer.exploration.runs - 1);
  EXPECT_EQ(search(slow("declare('a', '300ms')"), true, {.skip_idle_frames = false}).tally.statistics.digest,
            longer.tally.statistics.digest);
}

}  // namespace
}  // namespace levelsim
