#pragma once

#include <span>

#include "levelsim/shape.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/file_graph.h"

namespace levelsim {

// One collision shape of an Area or a trigger collider, in the engine's own axes.
struct TriggerShape {
  Box box;                     // around it, in its own coordinates
  bool is_round = false;       // a sphere or a circle
  std::vector<Point> outline;  // of a 2D polygon
  Affine transform;            // to its scene
};

// An object that names other scenes: a door, a zone's trigger, or a manager with a list.
struct SceneLoader {
  std::string name;
  std::vector<std::string> loads, unloads;  // scene files
  Loading loading = Loading::unknown;
  std::vector<TriggerShape> shapes;
  std::optional<Affine> slot;  // in Godot, where a scene comes to lie if it is added to this node
};

// From the axes of an engine whose y is up in 3D to the world's, whose z is.
Affine to_world_axes(bool flat);

// The shape in the world, where `placement` has put its scene. Nothing if it has no area or is out of range.
std::optional<Shape> placed_shape(const TriggerShape& shape, const Affine& placement, bool flat);
// The same for each of a loader's shapes.
std::vector<Shape> placed_shapes(const SceneLoader& loader, const Affine& placement, bool flat);
// Around all of them. Nothing if there is none.
std::optional<Box> box_around(std::span<const Shape> shapes);

}  // namespace levelsim
