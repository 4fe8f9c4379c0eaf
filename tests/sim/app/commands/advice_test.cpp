#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using Advice = Program;
using testing::HasSubstr;

TEST_F(Advice, LintFailsOnErrorsAndUnderStrictOnWarnings) {
  EXPECT_EQ(shell("levelsim lint world.yaml").status, 0);
  const Finished fast = shell("levelsim lint world.yaml --set players.speed=50 --json -");
  EXPECT_EQ(fast.status, 1);
  const auto report = nlohmann::json::parse(fast.out);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["findings"][0]["rule"], "short_trigger");
  EXPECT_EQ(report["findings"][0]["distance"], 23.8);
  const Finished warned = shell("levelsim lint world.yaml --set 'scenes.art={}'");
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.out, testing::AllOf(HasSubstr("WARN world.yaml"), testing::Not(HasSubstr("PASS"))));
  EXPECT_EQ(shell("levelsim lint world.yaml --set 'scenes.art={}' --strict").status, 1);
  EXPECT_EQ(shell("levelsim lint world.yaml --players 0").status, 2);
}

TEST_F(Advice, CalibratedCostsComeBackFromALogAndMakeAHitchAnError) {
  write_scenario("walk.lua", "sim:join('p1', {at = {10, 10}}):walk_to('cave')");
  const std::string hitch = "levelsim run walk.lua --set streaming.activation=all_at_once --platform ";
  EXPECT_EQ(shell(hitch + "sata_ssd").status, 0);
  ASSERT_EQ(shell("levelsim run walk.lua --events log.jsonl").status, 0);
  EXPECT_THAT(shell("levelsim calibrate log.jsonl -o kit.yaml").err, HasSubstr("--world"));
  const Finished calibrated = shell("levelsim calibrate log.jsonl --world world.yaml -o kit.yaml --json -");
  ASSERT_EQ(calibrated.status, 0) << calibrated.err;
  const auto platform = nlohmann::json::parse(calibrated.out)["platform"];
  EXPECT_EQ(platform["costs"]["object"], "10us");
  EXPECT_EQ(platform["frame"]["base"], "10ms");
  EXPECT_EQ(shell(hitch + "kit.yaml").status, 1);
}

TEST_F(Advice, NoInputIsWrittenOverAndFilesAreFoundFromOtherFolders) {
  scratch.write("frames.csv", "Application,FrameTime\ngame,7\n");
  scratch.write("kit.yaml", "format: 1\npreset: ps5\n");
  for (const char* line :
       {"calibrate frames.csv -o frames.csv", "calibrate frames.csv --platform kit.yaml -o kit.yaml",
        "tune world.yaml -o world.yaml", "lint world.yaml --json world.yaml"}) {
    EXPECT_EQ(shell(std::string("levelsim ") + line).status, 2) << line;
  }
  const Finished all = shell(
      "mkdir a b && levelsim calibrate frames.csv --platform kit.yaml -o a/kit.yaml && "
      "levelsim tune world.yaml --platform a/kit.yaml --players 1 --runs 1 --confirm 1 -o b/tuned.yaml && "
      "cd b && levelsim lint tuned.yaml");
  EXPECT_EQ(all.status, 0) << all.out << all.err;
  EXPECT_THAT(scratch.read("b/tuned.yaml"), HasSubstr("platform: ../a/kit.yaml"));
}

}  // namespace
}  // namespace levelsim
