#pragma once

#include <memory>
#include <unordered_map>

#include "sim/input/import/shared/extent.h"
#include "sim/input/import/unity/documents.h"

namespace levelsim::unity {

// What one object adds to a scene. Copies of a prefab share it.
struct Content {
  Counts counts;
  // A transform's are its own. A box collider is a unit cube with its centre and size here.
  Point position, scale{1, 1, 1};
  std::array<double, 4> rotation{0, 0, 0, 1};
  Extent extent;
  bool is_placeless = false;  // interface, a camera or a light, which say nothing of where the level is
  int flatness = 0;           // 1 for a 2D component, -1 for a 3D one

  Affine transform() const { return Affine::of(position, rotation, scale); }
};

// A component hangs from its game object, that from its transform, and that from its parent's.
struct Part {
  enum class Kind : std::uint8_t { transform, game_object, component };
  static constexpr std::size_t none = SIZE_MAX;

  FileId id = 0;
  std::size_t parent = none;
  Kind kind = Kind::component;
  std::shared_ptr<const Content> content;
};

// A scene or prefab with its instances expanded.
struct Hierarchy {
  std::vector<Part> parts;
  std::unordered_map<FileId, std::size_t> index_of;
  std::size_t root = Part::none, root_object = Part::none;  // of a prefab
  Content total;             // the whole as one part; a prefab's has its root's pose
  bool is_abridged = false;  // some instance stands as its total, so its objects have no ids here
};

// The parts with every parent before its children. Those whose parents form a loop become roots.
std::vector<std::size_t> parents_first(std::vector<Part>& parts);
// Fills in the root and the total.
void sum_up(Hierarchy& hierarchy, bool is_prefab);

}  // namespace levelsim::unity
