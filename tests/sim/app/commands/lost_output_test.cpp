#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

// Descriptor 4 is then a pipe whose reader has left.
const std::string closed_pipe = "mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && rm pipe && ";

TEST_F(Program, AFullDiskOrAClosedPipeIsAnErrorThatLeavesEarlierFilesWhole) {
  write_scenario("s.lua", "sim:join('p1')");
  scratch.write("old.json", "earlier");
  const std::string run = "levelsim run s.lua --json old.json ";
  const std::pair<std::string, std::string> cases[] = {
      {"ulimit -f 1 && " + run, "--json: cannot write 'old.json': File too large"},
      {run + "--junit /dev/full", "--junit: cannot write '/dev/full': No space left"},
      {closed_pipe + run + "--junit - >&4", "--junit: cannot write '-': Broken pipe"},
      {closed_pipe + run + "--events - >&4", "--events: cannot write '-': Broken pipe"},
  };
  for (const auto& [line, message] : cases) {
    const Finished finished = shell(line);
    EXPECT_EQ(finished.status, 2) << line;
    EXPECT_THAT(finished.err, testing::HasSubstr(message));
    EXPECT_EQ(scratch.read("old.json"), "earlier");
    EXPECT_THAT(files(), testing::ElementsAre("old.json", "s.lua", "world.yaml"));
  }
}

TEST_F(Program, ALostSummaryIsAnErrorThatHidesNoFindingAndCostsNoFile) {
  write_scenario("good.lua", "");
  write_scenario("bad.lua", "sim:check(false, 'no')");
  const Finished full = shell("levelsim run good.lua --json r.json >/dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, testing::HasSubstr("standard output: No space left"));
  EXPECT_TRUE(nlohmann::json::accept(scratch.read("r.json")));
  const Finished closed = shell(closed_pipe + "levelsim run bad.lua >&4");
  EXPECT_EQ(closed.status, 1);
  EXPECT_THAT(closed.err, testing::HasSubstr("standard output: Broken pipe"));
}

}  // namespace
}  // namespace levelsim
