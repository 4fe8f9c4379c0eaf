#include "tests/sim/import/godot/godot_project.h"

namespace levelsim {
namespace {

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

TEST_F(Godot, TilesLieWhereTheirLayoutPutsThem) {
  // The one cell (3, 1), with tiles of 1000 by 800.
  const auto corner = [&](const std::string& layout) {
    file("a.tscn", "[sub_resource type='TileSet' id='t']\ntile_size = Vector2i(1000, 800)\n" + layout + "\n" +
                       root +
                       "[node name='T' type='TileMap' parent='.']\ntile_set = SubResource('t')\n"
                       "layer_0/tile_data = PackedInt32Array(65539, 0, 0)\n");
    const Box box = *scene_at(import(), 0).bounds;
    return std::pair(box.min.x, box.min.y);
  };
  EXPECT_EQ(corner("tile_layout = 5"), std::pair(3000.0, 800.0)) << "square tiles have one layout";
  EXPECT_EQ(corner("tile_shape = 2"), std::pair(3500.0, 800.0));
  EXPECT_EQ(corner("tile_shape = 3\ntile_layout = 1"), std::pair(3000.0, 600.0));
  const std::array<std::pair<double, double>, 6> by_rows{
      {{3500, 400}, {3000, 400}, {3500, 400}, {1500, 2000}, {2000, -800}, {1000, 1600}}};
  const std::array<std::pair<double, double>, 6> by_columns{
      {{1500, 1200}, {1500, 800}, {3500, 400}, {1500, 2000}, {2000, -800}, {1000, 1600}}};
  for (std::size_t layout = 0; layout < by_rows.size(); ++layout) {
    const std::string isometric = "tile_shape = 1\ntile_layout = " + std::to_string(layout);
    EXPECT_EQ(corner(isometric), by_rows[layout]) << layout;
    EXPECT_EQ(corner(isometric + "\ntile_offset_axis = 1"), by_columns[layout]) << layout;
  }
}

TEST_F(Godot, Version3KeepsTheLayoutInTheNode) {
  const auto bounds = [&](const std::string& layout) {
    file("a.tscn", root + "[node name='T' type='TileMap' parent='.']\ncell_size = Vector2( 1000, 800 )\n" +
                       layout + "\ntile_data = PoolIntArray( 65539, 0, 0 )\n");
    return scene_at(import(), 0).bounds;
  };
  EXPECT_EQ(bounds("mode = 1"), Box::flat(500, 1600, 1500, 2400));
  EXPECT_EQ(bounds("cell_half_offset = 0"), Box::flat(3500, 800, 4500, 1600));
  EXPECT_EQ(bounds("cell_half_offset = 4"), Box::flat(3000, 400, 4000, 1200));
  EXPECT_EQ(bounds("mode = 2\ncell_custom_transform = Transform2D( 300, 0, 100, 400, 0, 0 )"),
            Box::flat(1000, 400, 1400, 800));
}

TEST_F(Godot, AHeightMapIsCentredOnItsNode) {
  file("a.tscn", R"([sub_resource type='HeightMapShape3D' id='h']
map_width = 5
map_depth = 4
map_data = PackedFloat32Array(0, -1, 7)
[node name='Root' type='StaticBody3D']
[node name='Shape' type='CollisionShape3D' parent='.']
shape = SubResource('h')
)");
  EXPECT_EQ(scene_at(import(), 0).bounds, (Box{{-2, -1.5, -1}, {2, 1.5, 7}}));
}

TEST_F(Godot, OnlyAParentOfTheSameKindHandsDownItsTransform) {
  // A square of 500 at the origin of a scene that is instanced at (1000, 0), below a root at (20000, 0).
  const auto left_edge = [&](const std::string& between, const std::string& own = "") {
    file("b.tscn", root + "[node name='M' parent='.' " + between +
                       "\n[node name='P' type='Polygon2D' parent='M']\n" + own +
                       "\npolygon = PackedVector2Array(0, 0, 500, 500)\n");
    file("a.tscn", uses("b") + root + "position = Vector2(20000, 0)\n" + instance("B", "b") +
                       "position = Vector2(1000, 0)\n");
    return scene_at(import(), 0).bounds->min.x;
  };
  EXPECT_EQ(left_edge("type='Node2D']"), 21000);
  EXPECT_EQ(left_edge("type='Control']\noffset_left = -30.0"), 20970);
  for (const char* type : {"Node", "Timer", "AnimationPlayer", "SubViewport", "NavigationAgent2D", "Node3D"})
    EXPECT_EQ(left_edge(std::string("type='") + type + "']"), 0) << type;
  EXPECT_EQ(left_edge("type='Node2D']", "top_level = true"), 0);
  EXPECT_EQ(left_edge("type='Node2D']\ntop_level = true\nposition = Vector2(-7, 0)"), -7);
}

TEST_F(Godot, BakedLightAndTheFilesOfAModelCount) {
  file("a.tscn", uses("a", ".lmbake") + uses("m", ".gltf") + root);
  file("a.lmbake", "RSCC");
  file("a.exr", std::string(10'000, 'x'));
  file("m.gltf", "{'buffers': [{'uri': 'm%20data.bin'}]}");
  file("m data.bin", std::string(20'000, 'x'));
  EXPECT_EQ(scene_at(import(), 0).size.count / 1000, 30);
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
  EXPECT_EQ(scene_names(world), "cave hall main yard");
  EXPECT_EQ(scene_called(world, "main").counts, Counts{1}) << "without the hall that it starts with";
  EXPECT_TRUE(scene_called(world, "main").persistent);
  EXPECT_EQ(start_of(world), "hall");
  EXPECT_EQ(next_of(world, "hall"), "yard cave")
      << "nothing leads to the cave, so it is assumed to come next";
  EXPECT_EQ(next_of(world, "yard"), "hall");
  EXPECT_EQ(spaced(assets_of(world, 3)), "door.tscn");
  EXPECT_EQ(spaced(world.left_out), "door.tscn menu.tscn");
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
