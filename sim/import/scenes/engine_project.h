#pragma once

// What the Godot and Unity importers have read of a project, in the terms that the two engines share.

#include "sim/import/scenes/script_index.h"
#include "sim/import/scenes/triggers.h"

namespace levelsim {

// A scene file of an engine whose y is up in 3D, with its instances expanded.
struct EngineScene {
  std::string file;
  Counts counts;
  Extent extent;
  Extent fixed_extent;  // of what stays where it is when the scene is put somewhere else
  bool flat = false;
  bool is_place = false;    // players walk in it, so it is no prop, menu or manager
  bool has_ground = false;  // tiles or solid shapes, besides those of its actors
  bool is_piece = false;    // a prop, an actor, or a scene that only runs as part of another
  bool is_global = false;   // the engine or its own scripts keep it from one scene to the next
  int players = 0;
  std::vector<SceneLoader> loaders;
};

struct EngineProject {
  std::vector<EngineScene> scenes;      // all that can be read, in the order of play as far as it is known
  std::string first;                    // the file that the game starts with, if it says
  std::vector<std::string> build_list;  // Unity's
  std::string place_rule;               // how the places were told from the rest
  ProjectHabits habits;
  bool scenes_are_prefabs =
      false;  // as in Godot, where a script that adds a scene may only be adding a bullet
  double flat_speed = 0, solid_speed = 5;
  std::string flat_units, solid_units, flat_speed_text;

  double speed_in(const EngineScene& scene) const { return scene.flat ? flat_speed : solid_speed; }
  // Without a script that says otherwise, scenes that fit together are taken to be loaded together.
  bool may_stream() const { return habits.adds || !habits.replaces; }
};

}  // namespace levelsim
