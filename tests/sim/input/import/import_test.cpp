#include "projects.h"

namespace levelsim {
namespace {

TEST(Import, AFolderStandsForItsOnlyProject) {
  const Scratch scratch;
  const auto import_folder = [&] { return import_project(scratch.path(), true); };
  EXPECT_THAT(error_of(import_folder), HasSubstr("holds no project"));
  scratch.write("project.godot", "");
  EXPECT_THAT(error_of(import_folder), HasSubstr("Godot projects are not supported"));
  scratch.write("Game.LDTK", ldtk_project(ldtk_levels("Free", {ldtk_level("A", 0, 0)})));
  scratch.write("._Game.LDTK", "");
  EXPECT_EQ(import_folder().scenes[0].source, "Game.LDTK");
  scratch.write("other.ldtk", "");
  EXPECT_THAT(error_of(import_folder), HasSubstr("holds several projects"));
}

TEST(Import, OtherFilesAreRefusedByKind) {
  const Scratch scratch;
  expect_refusals([](const std::string& path) { import_project(path, false); },
                  {{scratch.write("a.unity", ""), "Unity projects are not supported"},
                   {scratch.write("a.world", ""), "Tiled projects are not supported"},
                   {scratch.write("a.ldtkl", ""), "import the project's .ldtk file"},
                   {scratch.write("a.json", "{}"), "not an LDtk project"},
                   {scratch.write("a.png", ""), "this kind of file is not supported"},
                   {scratch.path() / "absent.ldtk", "no such file or folder"}});
}

}  // namespace
}  // namespace levelsim
