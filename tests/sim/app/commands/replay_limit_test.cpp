#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

TEST_F(Program, AReplayWithTooManyChoicesIsRefusedBeforeTheyTakeMemory) {
  const std::string capped = "ulimit -v 200000 && levelsim ";
  if (shell(capped + "--version").status != 0) GTEST_SKIP() << "a sanitizer needs more address space";
  write_scenario("s.lua", "sim:check(false, 'no')");
  ASSERT_EQ(shell("levelsim fuzz s.lua --runs 1; mv out/*.yaml out/saved").status, 0);
  const std::string saved = scratch.read("out/saved");
  for (const char* choices : {"{a: [{draws: 0*19000000}, {draws: 0*19000000}]}",
                              "{a: [{step: n=1, times: 19000000}], b: [{step: n=1, times: 19000000}]}"}) {
    scratch.write("out/long.yaml", saved.substr(0, saved.find("\nchoices:")) + "\nchoices: " + choices);
    const Finished finished = shell(capped + "replay out/long.yaml");
    EXPECT_EQ(finished.status, 2) << choices;
    EXPECT_THAT(finished.err, testing::HasSubstr("there are more than 20000000 choices"));
  }
}

}  // namespace
}  // namespace levelsim
