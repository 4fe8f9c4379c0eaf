#include <fmt/core.h>

#include "tests/sim/import/godot/godot_project.h"

namespace levelsim {
namespace {

class GameStructure : public Godot {
 protected:
  void main_scene(const std::string& name, const std::string& more = "") const {
    file("project.godot",
         "config_version=5\n[application]\nrun/main_scene='res://" + name + ".tscn'\n" + more);
  }

  // Ground of 2000 by 600 pixels, from `x` on.
  static std::string ground(int x = 0) {
    return fmt::format(
        "[node name='Ground' type='StaticBody2D' parent='.']\n[node name='Outline' type='CollisionPolygon2D' "
        "parent='Ground']\nposition = Vector2({0}, 0)\npolygon = PackedVector2Array(0, 0, 2000, 0, 2000, "
        "600)\n",
        x);
  }

  // An Area at `x` whose shape reaches from `from` to `to` beyond that, and over the ground's whole height.
  static std::string area(const std::string& name, int x, int from, int to, const std::string& properties) {
    return fmt::format(
        "[node name='{0}' type='Area2D' parent='.']\nposition = Vector2({1}, 0)\n{4}\n"
        "[node name='Shape' type='CollisionPolygon2D' parent='{0}']\n"
        "polygon = PackedVector2Array({2}, 0, {3}, 0, {3}, 600, {2}, 600)\n",
        name, x, from, to, properties);
  }

  static std::string scripted_root(const std::string& script) {
    return uses(script, ".gd") + "[node name='Root' type='Node2D']\nscript = ExtResource('" + script + "')\n";
  }
};

TEST_F(GameStructure, ScenesThatReplaceOneAnotherAreLevelsWithExits) {
  main_scene("menu", "[autoload]\nMusic='*res://music.tscn'\n");
  file("music.tscn", "[node name='Music' type='Node']\n");
  file("menu.gd", "func play():\n\tget_tree().change_scene_to_file(Paths.FIRST)\n");
  file("paths.gd", "const FIRST = 'res://hall.tscn'\n");
  file("menu.tscn", scripted_root("menu"));
  file("door.gd", "@export var to = 'res://attic.tscn'\nfunc go():\n\tget_tree().change_scene_to_file(to)\n");
  file("hall.tscn", uses("door", ".gd") + root + ground() +
                        area("East", 1900, 0, 50, "script = ExtResource('door')\nto = 'res://cave.tscn'"));
  file("cave.gd",
       "func _on_up(_body):\n\tget_tree().change_scene_to_file('res://attic.tscn')\n"
       "#\tget_tree().change_scene_to_file('res://hall.tscn')\n");
  file("cave.tscn", scripted_root("cave") + ground(2000) + area("Up", 2100, 0, 30, "") +
                        "[connection signal='body_entered' from='Up' to='.' method='_on_up']\n");
  file("attic.tscn", root + ground() + area("Hatch", 0, 0, 9, "next_level = 'cave:top'"));
  const ImportedWorld world = import(false);
  EXPECT_EQ(start_of(world), "hall");
  EXPECT_EQ(next_of(world, "hall"), "cave") << "although the two would fit together";
  EXPECT_EQ(next_of(world, "cave"), "attic");
  EXPECT_EQ(next_of(world, "attic"), "cave");
  ASSERT_EQ(world.exits.size(), 3U);
  EXPECT_EQ(bounds_of(world.exits[1].shape), Box::flat(2100, 0, 2130, 600));
  EXPECT_EQ(bounds_of(world.exits[2].shape), Box::flat(1900, 0, 1950, 600));
  EXPECT_TRUE(scene_called(world, "music").persistent);
  EXPECT_EQ(spaced(world.left_out), "menu.tscn");
  EXPECT_TRUE(world.world.flow.loading_screen && world.layout.y_down && !world.layout.assumed);
  EXPECT_EQ(world.players.count, 1);
  EXPECT_EQ(world.world.streaming.activation.mode, Slicing::Mode::all_at_once);
}

TEST_F(GameStructure, AnOrderThatNothingStatesIsMarkedAsAssumed) {
  for (const char* name : {"level_1_1", "level_1_2", "level_2_1", "level_2_2"})
    file(name + std::string(".tscn"), root + ground());
  const ImportedWorld world = import(false);
  EXPECT_EQ(next_of(world, "level_1_2"), "level_2_1") << "two numbers alone make no grid";
  EXPECT_TRUE(world.layout.assumed);
}

TEST_F(GameStructure, TheSceneThatPlacesZonesPlacesThem) {
  main_scene("atlas");
  const auto atlas = [&](int margin) {
    file("atlas.tscn", root + area("A", 0, -margin, 2000 + margin, "zone = 'res://a.tscn'") +
                           area("B", 2000, -margin, 2000 + margin, "zone = 'res://b.tscn'"));
    return import(false);
  };
  file("a.tscn", root + ground());
  for (const int built_at : {0, 2000}) {
    file("b.tscn", root + ground(built_at));
    const ImportedWorld world = atlas(300);
    EXPECT_EQ(scene_called(world, "b").bounds, Box::flat(2000, 0, 4000, 600)) << built_at;
    EXPECT_THAT(volumes_of(world, "b"), ElementsAre(Box::flat(1700, 0, 4300, 600)));
    EXPECT_TRUE(scene_called(world, "atlas").persistent && !scene_called(world, "atlas").bounds);
    EXPECT_TRUE(world.world.levels.empty() && scene_called(world, "b").neighbours.empty());
    EXPECT_EQ(start_of(world), "a");
  }
  EXPECT_EQ(spaced(neighbours_of(atlas(0), 0)), "b") << "triggers that end at the border load nothing ahead";
}

TEST_F(GameStructure, ZonesStreamWithinTheirLevel) {
  main_scene("atlas");
  file("atlas.tscn", root + area("A", 0, -99, 2099, "zone = 'res://a.tscn'") +
                         area("B", 2000, -99, 2099, "zone = 'res://b.tscn'"));
  file("a.tscn", root + ground());
  file("b.tscn", root + ground() + area("Door", 1000, 0, 20, "target = 'res://cave.tscn'"));
  file("cave.tscn", root + ground());
  const ImportedWorld world = import(false);
  EXPECT_EQ(next_of(world, "atlas"), "cave");
  EXPECT_EQ(scene_called(world, "b").space, level_called(world, "atlas").space);
  EXPECT_EQ(level_called(world, "atlas").gameplay_bounds, scene_called(world, "a").bounds);
  ASSERT_EQ(world.exits.size(), 1U);
  EXPECT_EQ(bounds_of(world.exits[0].shape), Box::flat(3000, 0, 3020, 600));
  expect_warnings(world, {});
}

TEST_F(GameStructure, ASecondSceneThatPlacesTheSameZonesIsLeftOut) {
  main_scene("main");
  const std::string zones = root + area("A", 0, -99, 2099, "zone = 'res://a.tscn'") +
                            area("B", 2000, -99, 2099, "zone = 'res://b.tscn'");
  for (const char* name : {"copy.tscn", "main.tscn"}) file(name, zones);
  for (const char* name : {"a.tscn", "b.tscn"}) file(name, root + ground());
  const ImportedWorld world = import(false);
  EXPECT_EQ(scene_names(world), "a b main");
  EXPECT_EQ(world.world.volumes.size(), 2U);
}

TEST_F(GameStructure, ASceneThatOnlyHoldsThePlayerIsNoRoom) {
  main_scene("main");
  file("main.tscn",
       root + "[node name='Player' type='CharacterBody2D' parent='.']\nposition = Vector2(9, 9)\n");
  file("level_1.tscn", root + ground());
  const ImportedWorld world = import(false);
  EXPECT_TRUE(scene_called(world, "main").persistent && !scene_called(world, "main").bounds);
  EXPECT_EQ(start_of(world), "level_1");
}

TEST_F(GameStructure, ChunksNamedByTheirCellFormAGrid) {
  main_scene("main");
  file("main.gd",
       "func want(x, y):\n\tResourceLoader.load_threaded_request('res://chunk_%d_%d.tscn' % [x, y])\n");
  file("main.tscn", scripted_root("main"));
  for (const char* cell : {"-1_0", "0_0", "0_-1"}) file(fmt::format("chunk_{}.tscn", cell), root + ground());
  const ImportedWorld world = import(false);
  EXPECT_EQ(scene_called(world, "chunk_-1_0").bounds, Box::flat(-2000, 0, 0, 600));
  EXPECT_EQ(scene_called(world, "chunk_0_-1").bounds, Box::flat(0, -600, 2000, 0));
  EXPECT_EQ(scene_called(world, "chunk_0_0").neighbours.size(), 2U);
  EXPECT_TRUE(scene_called(world, "main").persistent && world.world.portals.empty());
}

TEST_F(GameStructure, EachSceneIs2DOr3DByItself) {
  file("level_1.tscn", root + ground());
  file("level_2.tscn",
       "[node name='Root' type='Node3D']\n[node name='Floor' type='CSGBox3D' parent='.']\nsize = Vector3(90, "
       "4, 50)\n");
  const ImportedWorld world = import(false);
  EXPECT_EQ(scene_at(world, 0).bounds, Box::flat(0, 0, 2000, 600));
  EXPECT_EQ(scene_at(world, 1).bounds, (Box{{-45, -25, -2}, {45, 25, 2}}));
}

TEST_F(GameStructure, OnePlaysUnlessTheProjectShowsMore) {
  const auto body = [](const char* name) {
    return fmt::format("[node name='{}' type='CharacterBody2D' parent='.']\n", name);
  };
  file("level_1.tscn", root + ground() + body("Player") + body("LutePlayer"));
  EXPECT_EQ(import(false).players.count, 1);
  file("level_1.tscn", root + ground() + body("Player") + body("Player2"));
  EXPECT_EQ(import(false).players.count, 2);
  file("lobby.gd", "var peer = ENetMultiplayerPeer.new()\n");
  EXPECT_EQ(import(false).players.count, 4);
}

}  // namespace
}  // namespace levelsim
