#pragma once

#include <map>
#include <span>

#include "sim/input/import/unity/hierarchy.h"

namespace levelsim::unity {

// Reads the objects that one file itself holds.
class ObjectReader {
 public:
  explicit ObjectReader(std::span<const Document> documents);

  // Without its parent. Nothing for an object that is not counted and has no bearing on the bounds.
  std::optional<Part> read(const Document& document) const;

 private:
  void read_shape(const Document& document, Content& content) const;
  Box mesh_box(const Document& document) const;

  std::map<FileId, Box> meshes_;  // that are stored in the file
  Point cell_{1, 1, 1};           // of its tilemaps
};

// Applies an instance's override, such as "m_LocalPosition.x", if it is one that moves or resizes.
bool is_geometric(std::string_view property);
void override_property(Content& content, std::string_view property, double value);

}  // namespace levelsim::unity
