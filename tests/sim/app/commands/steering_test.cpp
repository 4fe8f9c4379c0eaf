#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

// Six digits in the right order, which one plain run in 4,096 has.
class SteeredLock : public Program {
 protected:
  void write_lock(const std::string& when_open) const {
    write_scenario("lock.lua", R"(
      sim:sometimes(false, "open")
      for place = 1, 6 do
        if sim:int(0, 3) ~= place % 4 then return end
        sim:sometimes(true, "digit " .. place)
      end
      sim:sometimes(true, "open"); )" +
                                   when_open);
  }

  // About every other campaign opens the lock by steering alone, so the first that does is looked for.
  void SetUp() override {
    static const std::string found = [this] {
      write_lock("");
      for (int seed = 1; seed < 50'000; seed += 1000) {
        std::string line = "levelsim fuzz lock.lua --runs 704 --seed " + std::to_string(seed);
        if (shell(line).status == 0 && shell(line + " --no-steer").status == 1) return line;
      }
      return std::string();
    }();
    ASSERT_NE(found, "") << "steering opened the lock in none of 50 campaigns";
    fuzz = found;
  }

  std::string fuzz;
};

TEST_F(SteeredLock, ASteeredFindingIsRepeatedByItsFile) {
  write_lock("sim:check(false, 'opened')");
  const auto finding = scenario_of(fuzz, 1)["findings"][0];
  EXPECT_EQ(finding["found"]["repeat"], "levelsim replay out/lock-assertion-opened-found.yaml");
  EXPECT_EQ(scenario_of(finding["found"]["repeat"], 1)["findings"][0]["subject"], "opened");
}

TEST_F(SteeredLock, PlainSeedsAreThoseOfRunAndLeaveItShut) {
  write_lock("");
  const auto plain = scenario_of(fuzz + " --no-steer", 1);
  EXPECT_EQ(plain["findings"][0]["kind"], "unreached");
  EXPECT_EQ(scenario_of(plain["findings"][0]["repeat"], 1)["digest"], plain["digest"]);
}

TEST_F(SteeredLock, ASteeredWarningGetsAFileToo) {
  write_lock(R"(
    sim:participant("door", { ["restart.pre"] = function(ticket)
      ticket:done()
      sim:wait("1s")
      ticket:done()
    end })
    sim:restart()
    sim:wait("3s"))");
  const auto warning = scenario_of(fuzz, 0)["findings"][0];
  EXPECT_EQ(warning["severity"], "warning");
  EXPECT_EQ(scenario_of(warning["repeat"], 1)["findings"][0]["message"], warning["message"]);
}

TEST_F(SteeredLock, AScriptErrorInASteeredRunComesWithACommandThatRepeatsIt) {
  write_lock("error('oops')");
  const std::string error = shell(fuzz).err, lead = "repeat: ";
  ASSERT_THAT(error, testing::HasSubstr(lead + "levelsim fuzz"));
  const std::size_t start = error.find(lead) + lead.size();
  EXPECT_EQ(shell(error.substr(start, error.find('\n', start) - start)).err, error);
}

TEST_F(Program, NeitherJobsNorShardsChangeASteeredCampaign) {
  write_scenario("s.lua", R"(
    sim:join("p1")
    for _ = 1, 3 do
      if sim:chance(0.2) then sim:restart() end
      sim:wait(sim:int(0, 3) * 20 .. "ms")
    end
    sim:check(sim:int(1, 50) > 1, "unlucky"))");
  const std::string fuzz = "levelsim fuzz s.lua --runs 448";
  const auto whole = scenario_of(fuzz + " --jobs 1", 1);
  EXPECT_EQ(scenario_of(fuzz + " --jobs 3", 1), whole);
  EXPECT_NE(scenario_of(fuzz + " --no-steer", 1)["digest"], whole["digest"]);

  // What adds up from shard to shard.
  using Sums = std::map<std::string, std::uint64_t>;
  const auto add = [](Sums& sums, const nlohmann::json& part) {
    sums["digest"] += std::stoull(part["digest"].get<std::string>(), nullptr, 16);
    for (const auto& finding : part["findings"])
      sums[finding["subject"]] += finding["count"].get<std::uint64_t>();
    const auto pairs = part["coverage"]["actions"].flatten();
    for (const auto& pair : pairs.items()) sums[pair.key()] += pair.value().get<std::uint64_t>();
  };
  Sums of_whole, of_shards;
  add(of_whole, whole);
  for (const char* shard : {"2/2", "1/2"}) add(of_shards, scenario_of(fuzz + " --shard " + shard, 1));
  EXPECT_EQ(of_shards, of_whole);
  EXPECT_GT(of_whole["/restart/phases/ready"], 0);
}

TEST_F(Program, FuzzSumsUpCoverageAndAnOptionPrintsItAll) {
  write_scenario("s.lua", "sim:join('p1', { at = { 10, 10 } })");
  EXPECT_THAT(shell("levelsim fuzz s.lua --runs 1").out,
              testing::HasSubstr(
                  "1 of 2 scenes, 1 of 2 volumes\n      never reached: scene cave; volume near_cave\n"));
  EXPECT_THAT(shell("levelsim run s.lua").out, testing::Not(testing::HasSubstr("coverage")));
  EXPECT_THAT(shell("levelsim run s.lua --coverage").out, testing::HasSubstr("runs by scene state"));
  EXPECT_EQ(scenario_of("levelsim run s.lua", 0)["coverage"]["scenes"].dump(),
            R"({"count":2,"never_reached":["cave"]})");
}

}  // namespace
}  // namespace levelsim
