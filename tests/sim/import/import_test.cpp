#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

TEST(Import, AFolderStandsForItsOnlyProject) {
  const Scratch scratch;
  const auto import_folder = [&] { return import_project({scratch.path(), true}); };
  EXPECT_THAT(error_of(import_folder), HasSubstr("holds no project"));
  scratch.write("project.godot", "");
  EXPECT_THAT(error_of(import_folder), HasSubstr("the project has no scene"));
  scratch.write("Game.LDTK", ldtk_project(ldtk_levels("Free", {ldtk_level("A", 0, 0)})));
  scratch.write("._Game.LDTK", "");
  EXPECT_EQ(import_folder().scene_notes[SceneId(0)].source, "Game.LDTK");
  scratch.write("other.ldtk", "");
  EXPECT_THAT(error_of(import_folder), HasSubstr("holds several projects"));
}

TEST(Import, AProjectIsFoundBelowTheRootOfARepository) {
  const Scratch scratch;
  scratch.write("src/game/project.godot", "");
  scratch.write("src/game/a.tscn", "[node name=\"A\" type=\"Node\"]");
  scratch.write("src/game/maps/deeper.ldtk", "");
  std::filesystem::create_directory_symlink(scratch.path(), scratch.path() / "src/game/loop");
  const ImportedWorld world = imported_at(scratch.path(), true);
  ASSERT_EQ(world.world.scenes.size(), 1U);
  EXPECT_EQ(world.scene_notes[SceneId(0)].source, "a.tscn");
}

TEST(Import, OtherFilesAreRefusedByKind) {
  const Scratch scratch;
  expect_refusals([](const std::string& path) { import_project({path}); },
                  {{scratch.write("a.unity", ""), "import the folder that holds Assets"},
                   {scratch.write("a.umap", ""), "this is one map of a project"},
                   {scratch.write("a.world", lfs_pointer), "a.world: this is a Git LFS pointer"},
                   {scratch.write("a.ldtkl", ""), "import the project's .ldtk file"},
                   {scratch.write("a.json", "{}"), "not an LDtk project"},
                   {scratch.write("a.png", ""), "this kind of file is not supported"},
                   {scratch.path() / "absent.ldtk", "no such file or folder"}});
}

}  // namespace
}  // namespace levelsim
