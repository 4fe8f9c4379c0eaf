#pragma once

#include "tests/sim/import/projects.h"

namespace levelsim {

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

}  // namespace levelsim
