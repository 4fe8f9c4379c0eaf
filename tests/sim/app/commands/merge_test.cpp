#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

// Hitches of many costs, a soft lock in some runs, and a condition that holds in just a few.
std::string eventful_story(const std::string& ending) {
  return R"(
    sim:sometimes(sim:int(1, 20) == 20, "rare")
    sim:sometimes(false, "never")
    sim:join("p0", { at = { 10, 10 } }):walk_to({ sim:int(20, 110), 10 }))" +
         ending;
}

class Shards : public Program {
 protected:
  // Leaves 1.json and so on.
  void run_shards(const std::string& line, int count) const {
    const std::string total = std::to_string(count);
    const Finished run = shell("for i in $(seq " + total + "); do " + line + " -j1 --shard $i/" + total +
                               " --json $i.json || [ $? = 1 ] || exit 2; done");
    ASSERT_EQ(run.status, 0) << run.err;
  }

  // Only the names of replay files may differ.
  nlohmann::json expect_shards_give_the_whole(const std::string& line, int count) const {
    const Finished whole = shell(line + " --json whole.json --junit whole.xml");
    run_shards(line, count);
    const Finished merged = shell("levelsim merge $(ls -r ?.json) --json merged.json --junit merged.xml");
    EXPECT_EQ(merged.status, whole.status) << merged.err;
    const auto plain = [&](const std::string& file) { return shell("sed -E 's/-shard.of.//g' " + file).out; };
    const auto results = nlohmann::json::parse(scratch.read("whole.json"));
    EXPECT_EQ(nlohmann::json::diff(results, nlohmann::json::parse(plain("merged.json"))).dump(1), "[]");
    EXPECT_EQ(plain("merged.xml"), scratch.read("whole.xml"));
    // Each replay that the merged results name is the whole campaign's, byte for byte.
    const Finished replays = shell(
        "for f in $(grep -o 'out/[^\"]*yaml' merged.json | sort -u); do "
        "cmp $f $(echo $f | sed -E 's/-shard.of.//') || exit; done");
    EXPECT_EQ(replays.status, 0) << replays.out << replays.err;
    return results["scenarios"][0];
  }
};

TEST_F(Shards, OfRunGiveTheWhole) {
  write_scenario("a.lua", eventful_story(forgetful_lift), "runs = 70, expect = { 'soft_lock', 'leak' },");
  write_scenario("b.lua", "sim:join('p1')");
  const auto whole =
      expect_shards_give_the_whole("levelsim run a.lua b.lua --faults frame_spike=0.3 --seed 5", 3);
  EXPECT_EQ(whole["runs"], 70);
  EXPECT_EQ(whole["missing"].dump(), R"(["leak"])");
  EXPECT_EQ(whole["sometimes"].dump(), R"({"never":false,"rare":true})");
  EXPECT_THAT(whole["findings"].dump(), HasSubstr(R"("kind":"unreached")"));
}

TEST_F(Shards, OfFuzzGiveTheWhole) {
  write_scenario("a.lua", eventful_story(forgetful_lift));
  const auto whole = expect_shards_give_the_whole(
      "levelsim fuzz a.lua --runs 300 --set platform.costs.object=30us --faults frame_spike=0.3", 3);
  EXPECT_THAT(whole["findings"].dump(),
              testing::AllOf(HasSubstr("hitch-cave-worst.yaml"), HasSubstr("soft_lock-lift.yaml")));
}

TEST_F(Shards, OfWorstGiveTheWhole) {
  write_scenario("a.lua", eventful_story(" for i = 1, sim:int(0, 3) do sim:join('q' .. i) end"));
  const auto whole = expect_shards_give_the_whole("levelsim worst a.lua --runs 40", 9);
  EXPECT_EQ(whole["worst"]["players"], 4);
  EXPECT_GE(whole["worst"]["bound_us"], whole["worst"]["found_us"]);
}

TEST_F(Shards, WithRemotePlayersGiveTheWhole) {
  write_scenario("a.lua",
                 eventful_story(" sim:join('bo', { remote = true, platform = 'switch', at = { 10, 10 } })"
                                ":walk_to({ sim:int(20, 190), 10 })"));
  const auto whole = expect_shards_give_the_whole("levelsim run a.lua --runs 12", 2);
  EXPECT_EQ(whole["machines"]["bo"]["platform"], "switch");
  EXPECT_THAT(whole["findings"].dump(), HasSubstr(R"("machine":"bo")"));
}

TEST_F(Shards, WithPlatformsABaselineAndASavedReplayGiveTheWhole) {
  write_scenario("a.lua", eventful_story(forgetful_lift), "runs = 20,");
  ASSERT_EQ(shell("levelsim run a.lua --platform ps4,nvme --out . --json base.json").status, 1);
  const auto whole =
      expect_shards_give_the_whole("levelsim run a.lua --platform ps4,nvme --baseline base.json", 2);
  EXPECT_FALSE(whole["saved_replays"].empty());
  EXPECT_EQ(whole["passed"], true);
}

TEST_F(Shards, MergeRefusesWhatIsNotOneWholeCampaign) {
  write_scenario("a.lua", "sim:join('p1')", "runs = 4,");
  write_scenario("b.lua", "sim:join('p1')", "runs = 4,");
  run_shards("levelsim run a.lua", 2);
  const auto second = [](const std::string& arguments) {
    return "levelsim " + arguments + " --shard 2/2 --json x.json";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cp 1.json x.json", "shard 1/2 is repeated"},
      {"levelsim run a.lua --shard 2/3 --json x.json", "the number of shards is 3 here, but 2 in 1.json"},
      {second("run b.lua"), "the name is b here"},
      {second("run a.lua b.lua"), "the number of scenarios"},
      {second("run a.lua --seed 2"), "the first seed is 2 here, but 1"},
      {second("run a.lua --runs 6"), "the number of runs is 6 here, but 4"},
      {second("run a.lua --platform ps4"), "the platform is ps4"},
      {second("run a.lua --set players.speed=3"), "--set players.speed=3 here, but none"},
      {second("run a.lua --faults late=0.1"), "--faults late=0.1"},
      {second("run a.lua --strict"), "--strict"},
      {second("run a.lua --baseline 1.json"), "the baseline"},
      {second("fuzz a.lua --runs 4"), "the command is fuzz"},
      {"sed 's/\"interrupted\": false/\"interrupted\": true/' 2.json > x.json", "was interrupted"},
      {"sed 's/\"runs\": 2/\"runs\": 1/' 2.json > x.json", "hold 3 runs"},
      {"head -c 500 2.json > x.json", "not valid JSON"},
      {"echo '# changed' >> world.yaml && " + second("run a.lua"), "input files"},
  };
  for (const auto& [prepare, message] : cases) {
    const Finished merge = shell(prepare + " && levelsim merge 1.json x.json --json merged.json");
    EXPECT_EQ(merge.status, 2) << prepare;
    EXPECT_THAT(merge.err, HasSubstr(message)) << prepare;
  }
  EXPECT_THAT(shell("levelsim merge 2.json").err, HasSubstr("shard 1/2 is missing"));
  EXPECT_THAT(shell("levelsim merge 1.json 2.json --json 2.json").err, HasSubstr("one of the inputs"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "merged.json"));
}

TEST_F(Shards, WholeResultsPassThroughUnchanged) {
  write_scenario("a.lua", "sim:sometimes(false, 'never') sim:check(sim:int(1, 3) < 3, '🙂')");
  for (const std::string command : {"explore a.lua --faults late=0.1", "replay out/*-found.yaml"}) {
    ASSERT_EQ(shell("levelsim " + command + " --json r.json").status, 1);
    EXPECT_EQ(shell("levelsim merge r.json --json -").out, scratch.read("r.json")) << command;
  }
}

}  // namespace
}  // namespace levelsim
