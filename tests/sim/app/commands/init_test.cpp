#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

TEST_F(Program, WhatInitWritesPassesAsItIs) {
  const Finished init = shell("levelsim init new/game");
  ASSERT_EQ(init.status, 0) << init.err;
  EXPECT_THAT(files(), testing::IsSupersetOf({"new/game/.levelsim/levelsim.lua", "new/game/.luarc.json",
                                              "new/game/.levelsim/world.schema.json"}));
  EXPECT_THAT(init.out, HasSubstr("levelsim run new/game\n  levelsim fuzz new/game/world.yaml\n"));
  EXPECT_EQ(scenario_of("levelsim run new/game --strict", 0)["runs"], 20);
  EXPECT_EQ(shell("levelsim fuzz new/game/world.yaml --strict --runs 3").status, 0);
}

TEST_F(Program, InitNeverOverwrites) {
  const std::string world = scratch.read("world.yaml");
  scratch.write(".luarc.json", "mine");
  const Finished init = shell("mkdir .levelsim && ln -s ../nowhere .levelsim/levelsim.lua && levelsim init");
  EXPECT_EQ(init.status, 0);
  EXPECT_THAT(init.out, HasSubstr("kept   world.yaml\nkept   .luarc.json\n"));
  EXPECT_EQ(scratch.read("world.yaml"), world);
  EXPECT_EQ(scratch.read(".luarc.json"), "mine");
  EXPECT_EQ(shell("test ! -e walk.lua -a ! -e nowhere -a -s .levelsim/world.schema.json").status, 0);
  EXPECT_EQ(shell("levelsim init world.yaml").status, 2);
}

}  // namespace
}  // namespace levelsim
