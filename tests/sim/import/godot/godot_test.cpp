#include "tests/sim/import/projects.h"

namespace levelsim {
namespace {

class Godot : public testing::Test {
 protected:
  Godot() { scratch.write("project.godot", "config_version=5\n"); }

  // Single quotes stand for double ones.
  void file(const std::string& name, std::string text) const {
    std::ranges::replace(text, '\'', '"');
    scratch.write(name, text);
  }

  static std::string uses(const std::string& name, const std::string& ending = ".tscn") {
    return "[ext_resource type='PackedScene' uid='uid://x' path='res://" + name + ending + "' id='" + name +
           "']\n";
  }

  static std::string instance(const std::string& name, const std::string& source) {
    return "[node name='" + name + "' parent='.' unique_id=7 instance=ExtResource('" + source + "')]\n";
  }

  ImportedWorld import(bool all = true) const { return imported_at(scratch.path(), all); }

  Scratch scratch;
  const std::string root = "[node name='Root' type='Node2D']\n";
  const std::string tiles =
      "[node name='Tiles' type='TileMap' parent='.']\nlayer_0/tile_data = PackedInt32Array(-65537, 0, 0, "
      "1310770, 0, 0)\n";
};

TEST_F(Godot, InstancesAndInheritedScenesAreKeyedByPath) {
  file("crate.tscn", R"([gd_scene format=3]
[sub_resource type='GDScript' id='s']
script/source = 'var a = \'x\'
[node name=\'Fake\' type=\'Node\']
'
script = null
[node name='Crate' type='RigidBody2D' groups=[
'a]',
]]
script = SubResource('s')
[node name='Shape' type='CollisionPolygon2D' parent='.']
[node name='Area' type='StaticBody2D' parent='Shape']
)");
  file("big.tscn", uses("crate") + R"([node name='Big' instance=ExtResource('crate')]
script = null
[node name='Area' parent='Shape' index='0']
script = ExtResource('1')
[node name='Stale' parent='.']
script = ExtResource('1')
)");
  file("room.tscn", uses("big") + uses("tree", ".glb") + uses("gone") + root + instance("A", "big") +
                        instance("B", "big") + instance("T", "tree") + instance("G", "gone") +
                        R"([node name='Area' parent='A/Shape']
script = ExtResource('2')
[node name='Area' parent='B/Shape']
script = null
[node name='Extra' type='CollisionShape2D' parent='T/Trunk' parent_id_path=PackedInt32Array(1, 2)]
[editable path='A']
)");
  const ImportedWorld world = import();
  EXPECT_EQ(scene_called(world, "crate").counts, (Counts{3, 1, 1, 1}));
  EXPECT_EQ(scene_called(world, "big").counts, (Counts{3, 1, 1, 1}));
  EXPECT_EQ(scene_called(world, "room").counts, (Counts{10, 1, 3, 2}));
  expect_warnings(world, {"gone.tscn: there is no such file"});
}

TEST_F(Godot, ReadsVersion3) {
  file("project.godot", "config_version=4\n[display]\nwindow/size/width=300\n");
  file("a/map.tscn", "[ext_resource path='car.tscn' type='PackedScene' id=1]\n" + root + R"(
[node name='Car' parent='.' instance=ExtResource( 1 )]
[node name='Tiles' type='TileMap' parent='.']
position = Vector2( 10, 0 )
tile_data = PoolIntArray( 0, 0, 0, 65539, 0, 0 )
)");
  file("b/map.tscn", root + tiles);
  file("skipped/.gdignore", "");
  file("skipped/c.tscn", root);
  file("a/car.tscn", "[node name='Car' type='RigidBody2D']\n");
  const ImportedWorld world = import();
  EXPECT_EQ(scene_names(world), "car a/map b/map");
  EXPECT_EQ(scene_at(world, 1).counts, (Counts{3, 0, 0, 1}));
  EXPECT_EQ(scene_at(world, 1).bounds, Box::flat(10, 0, 266, 128));
  EXPECT_EQ(world.world.engine.name, "godot3");
  EXPECT_EQ(world.players.speed, 100);
}

TEST_F(Godot, BoundsComeFromTilesAndShapes) {
  file("set.tres", "[gd_resource type='TileSet']\n[resource]\ntile_size = Vector2i(32, 32)\n");
  // The cells (-1, 2) and (20, 9).
  file("a.tscn", uses("set", ".tres") + root + R"([node name='Layer' type='TileMapLayer' parent='.']
tile_map_data = PackedByteArray('AAD//wIAAAAAAAAAAAAUAAkAAAAAAAAAAAA=')
tile_set = ExtResource('set')
[node name='Hud' type='CanvasLayer' parent='.']
[node name='Icon' type='Sprite2D' parent='Hud']
position = Vector2(9000, 9000)
)");
  EXPECT_EQ(scene_at(import(), 0).bounds, Box::flat(-32, 64, 672, 320));
  file("a.tscn", R"([sub_resource type='BoxShape3D' id='box']
size = Vector3(10, 4, 20)
[node name='Root' type='Node3D']
[node name='Floor' type='StaticBody3D' parent='.']
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 100, 2, 0)
[node name='Shape' type='CollisionShape3D' parent='Floor']
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0)
shape = SubResource('box')
)");
  EXPECT_EQ(scene_at(import(), 0).bounds, (Box{{90, -10, 0}, {110, 0, 4}}));
}

TEST_F(Godot, RoomsAreLevelsAndTheirDoorsAreLinks) {
  file("project.godot", "config_version=5\n[application]\nrun/main_scene='uid://main'\n");
  file("door.tscn", "[node name='Door' type='Area2D']\ntarget = 'res://cave.tscn'\n");
  const auto room = [&](const std::string& target) {
    return uses("door") + root + tiles + instance("Door", "door") + "target = '" + target + "'\n";
  };
  file("cave.tscn", room("uid://hall"));
  file("hall.tscn", "[gd_scene uid='uid://hall']\n" + room("res://yard.tscn"));
  file("yard.tscn", room("res://hall.tscn"));
  file("main.tscn", "[gd_scene uid='uid://main']\n" + uses("hall") + root + instance("Hall", "hall"));
  file("menu.tscn", "[node name='Menu' type='Control']\n");
  const ImportedWorld world = import(false);
  EXPECT_EQ(scene_names(world), "cave hall yard");
  EXPECT_EQ(start_of(world), "hall");
  EXPECT_EQ(spaced(neighbours_of(world, 1)), "cave yard");
  EXPECT_EQ(spaced(neighbours_of(world, 2)), "hall");
  EXPECT_EQ(spaced(assets_of(world, 2)), "door.tscn");
  EXPECT_EQ(spaced(world.left_out), "door.tscn main.tscn menu.tscn");
}

TEST_F(Godot, WhatCannotBeReadIsNamed) {
  file("a.tscn", uses("b") + root + instance("B", "b"));
  file("b.tscn", uses("a") + root + instance("A", "a"));
  file("binary.scn", "RSRC");
  file("pointer.tscn", lfs_pointer);
  file("torn.tscn", root + "name = 'open\n");
  file("empty.tscn", "");
  const ImportedWorld world = import();
  EXPECT_EQ(scene_names(world), "a b");
  expect_warnings(world, {"cycle: a.tscn -> b.tscn -> a.tscn", "binary.scn: this is a binary scene",
                          "pointer.tscn: this is a Git LFS", "torn.tscn:2: a quote opens here",
                          "empty.tscn: this is not a scene"});
}

TEST_F(Godot, DoublingScenesAreCountedWithoutBeingWrittenOut) {
  file("s0.tscn", root);
  for (int depth = 1; depth <= 28; ++depth) {
    const std::string inner = "s" + std::to_string(depth - 1);
    file("s" + std::to_string(depth) + ".tscn",
         uses(inner) + root + instance("A", inner) + instance("B", inner));
  }
  EXPECT_EQ(scene_at(import(), 28).counts.objects, (1 << 29) - 1);
}

}  // namespace
}  // namespace levelsim
