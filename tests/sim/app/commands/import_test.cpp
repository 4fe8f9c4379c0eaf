#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

TEST_F(Program, ImportingAgainLosesNothing) {
  const std::string import = "levelsim import scenes.csv -o imported.yaml --settings mine/world.yaml";
  scratch.write("scenes.csv", "name,size\nHall,1MB\n");
  scratch.write("mine/other", "");
  ASSERT_EQ(shell(import).status, 0);
  const std::string mine = scratch.read("mine/world.yaml") + "scenes: {Hall: {memory: 77MB}}\n";
  scratch.write("mine/world.yaml", mine);

  scratch.write("scenes.csv", "name,size\nHall,1MB\nYard,2MB\n");
  EXPECT_THAT(shell(import).out, testing::Not(HasSubstr(".bak")));
  EXPECT_EQ(scratch.read("mine/world.yaml"), mine);
  EXPECT_EQ(scenario_of("levelsim run mine/world.yaml --runs 1", 0)["peak_memory_bytes"], 79'000'000);

  const std::string edited = scratch.read("imported.yaml") + "guards: {}\n";
  scratch.write("imported.yaml", edited);
  EXPECT_THAT(shell(import).out, HasSubstr("kept as imported.yaml.bak"));
  EXPECT_EQ(scratch.read("imported.yaml.bak"), edited);
  EXPECT_EQ(shell("levelsim import scenes.csv -o mine/world.yaml --settings mine/world.yaml").status, 2);
}

TEST_F(Program, ImportAndCalibrateReadTheEncodingThatIsNamed) {
  scratch.write("scenes.csv", "name,size\n\xCB\xE5\xF1,1MB\n");
  scratch.write("frames.csv", "Application,FrameTime\n\xCB\xE5\xF1,5\n");
  for (const std::string command :
       {"levelsim import scenes.csv -o out.yaml", "levelsim calibrate frames.csv -o out.yaml"}) {
    const Finished refused = shell(command);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--encoding"));
    ASSERT_EQ(shell(command + " --encoding windows-1251").status, 0);
    EXPECT_THAT(scratch.read("out.yaml"), HasSubstr("Лес"));
  }
}

TEST_F(Program, TheImportersGuessesRaiseNoAlarm) {
  std::string table = "name,size\n";
  for (int i = 0; i < 12; ++i) table += "Room" + std::to_string(i) + ",6GB\n";
  scratch.write("scenes.csv", table);
  ASSERT_EQ(shell("levelsim import scenes.csv -o imported.yaml").status, 0);
  const std::string run = "levelsim run imported.yaml --runs 2 ";
  EXPECT_TRUE(scenario_of(run, 0)["findings"].empty());
  EXPECT_THAT(shell(run + "--set streaming.neighbours=1").out, HasSubstr("late"));
}

}  // namespace
}  // namespace levelsim
