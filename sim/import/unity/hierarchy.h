#pragma once

#include <memory>
#include <unordered_map>

#include <functional>
#include <map>
#include <span>
#include "sim/import/shared/extent.h"
#include "sim/import/unity/values.h"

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

struct Saved;

// A component hangs from its game object, that from its transform, and that from its parent's.
struct Part {
  enum class Kind : std::uint8_t { transform, game_object, component };
  static constexpr std::size_t none = SIZE_MAX;

  FileId id = 0;
  std::size_t parent = none;
  Kind kind = Kind::component;
  std::shared_ptr<const Content> content;
  std::string_view type;  // as "BoxCollider"
  std::shared_ptr<const Saved> saved;
  // Of the root of a model, of a prefab that is absent and of an abridged one: their other objects are
  // unknown.
  std::string unread_guid;

  // Its fields, with every override on the way applied, and with references as its Hierarchy numbers them.
  // Each call reads them anew.
  Value values() const;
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

// Reads the objects that one file itself holds.
class ObjectReader {
 public:
  explicit ObjectReader(std::span<const Document> documents);

  // Without its parent and its values.
  Part read(const Document& document) const;

 private:
  void read_shape(const Document& document, Content& content) const;
  Box tile_box(Point cell) const;
  Box mesh_box(const Document& document) const;

  std::map<FileId, Box> meshes_;  // that are stored in the file
  // Of its tilemaps.
  Point cell_{1, 1, 1}, cell_gap_;
  int cell_layout_ = 0, cell_swizzle_ = 0;
};

// Applies an instance's override, such as "m_LocalPosition.x", if it is one that moves or resizes.
bool is_geometric(std::string_view property);
void override_property(Content& content, std::string_view property, double value);

// An instance is copied part by part, so that removals and overrides find their objects. Past these limits it
// is abridged to its prefab's total instead, which keeps time and memory from growing with the expansion.
struct ExpansionLimits {
  std::size_t parts_a_copy = 20'000, parts_a_file = 200'000;
  std::size_t parts_with_removals = 1'000'000;  // replaces both, since only a copy gives the true counts
};

struct ExpansionContext {
  // Null for a model, and for a prefab that is absent or unreadable.
  std::function<const Hierarchy*(std::string_view guid)> prefab_of;
  std::function<void(const std::string& warning)> warn;
  ExpansionLimits limits;
};

// The text of a scene, a prefab or another asset. Throws InputError, which names `path`.
Hierarchy expand(std::string text, const std::string& path, bool is_prefab, const ExpansionContext& context);

}  // namespace levelsim::unity
