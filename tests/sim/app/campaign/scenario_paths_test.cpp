#include "sim/app/campaign/scenario_paths.h"

#include "tests/sim/app/refusal.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using testing::ElementsAre;

TEST(ScenarioPaths, AFolderGivesItsScriptsInOrderWithoutModules) {
  const Scratch scratch;
  for (const char* name : {"b.lua", "a/z.lua", "_shared.lua", "_lib/x.lua", ".git/y.lua", "world.yaml"})
    scratch.write(name, "");
  const std::string root = scratch.path();
  EXPECT_THAT(find_scenarios({root, root + "/./b.lua", root + "/_shared.lua"}),
              ElementsAre(root + "/a/z.lua", root + "/b.lua", root + "/_shared.lua"));
}

TEST(ScenarioPaths, LinkedFoldersAreFollowedOnceAndNeverUpwards) {
  const Scratch scratch;
  for (const char* name : {"suite/real/a.LUA", "shared/b.lua", "beside.lua"}) scratch.write(name, "");
  const std::string suite = scratch.path() / "suite";
  for (const auto& [link, target] : {std::pair("/alias", "real"), std::pair("/more", "../shared"),
                                     std::pair("/up", ".."), std::pair("/more/back", "../suite")})
    std::filesystem::create_directory_symlink(target, suite + link);
  EXPECT_THAT(find_scenarios({suite}), ElementsAre(suite + "/more/b.lua", suite + "/real/a.LUA"));
}

TEST(ScenarioPaths, AFolderWithoutScriptsIsAnError) {
  const Scratch scratch;
  scratch.write("_module.lua", "");
  EXPECT_THAT([&] { find_scenarios({scratch.path()}); }, is_refused_with("holds no scenario"));
}

TEST(ScenarioPaths, NamesAreAsShortAsTellsThemApart) {
  EXPECT_THAT(
      scenario_names({"s/walk.lua", "s/a/door.lua", "s/b/door.lua", "t/b/door.lua", "w.lua", "w.yaml"}),
      ElementsAre("walk", "a/door", "s/b/door", "t/b/door", "w.lua", "w.yaml"));
}

}  // namespace
}  // namespace levelsim
