#include "sim/import/unity/hierarchy.h"

#include "sim/import/shared/text_values.h"

namespace levelsim::unity {
namespace {

Point point_in(std::string_view text, Point fallback = {}) {
  const std::vector<double> numbers = numbers_in(text);
  for (std::size_t axis = 0; axis < std::min<std::size_t>(numbers.size(), 3); ++axis) {
    fallback[static_cast<int>(axis)] = numbers[axis];
  }
  return fallback;
}

Box around_origin(Point half) { return {half * -1, half}; }

bool is_collider(std::string_view type) {
  return type.ends_with("Collider") || type.ends_with("Collider2D") || type == "CharacterController";
}

void read_pose(const Document& document, Content& content) {
  content.position = point_in(field(document.body, "m_LocalPosition"));
  content.scale = point_in(field(document.body, "m_LocalScale"), content.scale);
  const std::vector<double> rotation = numbers_in(field(document.body, "m_LocalRotation"));
  if (rotation.size() == content.rotation.size()) std::ranges::copy(rotation, content.rotation.begin());
}

void read_collider(const Document& document, Content& content) {
  // Triggers are often far larger than the level, as the plane that catches a falling player is.
  if (field(document.body, "m_IsTrigger") == " 1") return;
  const bool flat = document.type.ends_with("2D");
  content.position = point_in(field(document.body, flat ? "m_Offset" : "m_Center"));
  if (document.type.starts_with("Box") || document.type == "CapsuleCollider2D") {
    content.scale = point_in(field(document.body, "m_Size"), content.scale);
    content.extent.cover(around_origin({0.5, 0.5, flat ? 0 : 0.5}));
    return;
  }
  if (const std::string_view radius = field(document.body, "m_Radius"); !radius.empty()) {
    const double reach = point_in(radius).x;
    content.extent.cover(
        around_origin({reach, std::max(reach, point_in(field(document.body, "m_Height")).x / 2), reach}));
  }
  const std::vector<double> outline = numbers_in(field(document.body, "m_Points"));
  for (std::size_t i = 0; i + 1 < outline.size(); i += 2)
    content.extent.cover(Point{outline[i], outline[i + 1]});
}

}  // namespace

ObjectReader::ObjectReader(std::span<const Document> documents) {
  for (const Document& document : documents) {
    if (document.type == "Grid") {
      const auto choice = [&](std::string_view key) {
        return static_cast<int>(std::clamp(point_in(field(document.body, key)).x, 0.0, 5.0));
      };
      cell_ = point_in(field(document.body, "m_CellSize"), cell_);
      cell_gap_ = point_in(field(document.body, "m_CellGap"));
      cell_layout_ = choice("m_CellLayout");
      cell_swizzle_ = choice("m_CellSwizzle");
    }
    if (document.type != "Mesh") continue;
    const std::string_view box = field(document.body, "m_LocalAABB");
    meshes_[document.id] =
        around_origin(point_in(field(box, "m_Extent", 2))).moved(point_in(field(box, "m_Center", 2)));
  }
}

Part ObjectReader::read(const Document& document) const {
  const std::string_view type = document.type;
  static const auto nothing = std::make_shared<const Content>();
  Part part{.id = document.id, .content = nothing, .type = type};
  Content content;
  if (type == "GameObject") {
    part.kind = Part::Kind::game_object;
    content.counts.objects = 1;
  } else if (type == "Transform" || type == "RectTransform") {
    part.kind = Part::Kind::transform;
    content.is_placeless = type == "RectTransform";
    read_pose(document, content);
  } else if (type == "MonoBehaviour") {
    const std::string_view owner = field(document.body, "m_GameObject");
    if (!owner.empty() && reference_in(owner).id == 0) return part;
    content.counts.scripts = 1;
  } else if (type == "Rigidbody" || type == "Rigidbody2D") {
    content.counts.bodies = 1;
  } else if (type == "Camera" || type == "Light") {
    content.is_placeless = true;
  } else {
    content.counts.colliders = is_collider(type) ? 1 : 0;
    read_shape(document, content);
    if (content.counts.empty() && !content.extent.has_shapes()) return part;
    content.flatness = type.ends_with("2D") || type == "Tilemap" || type == "SpriteRenderer" ? 1 : -1;
  }
  part.content = std::make_shared<const Content>(content);
  return part;
}

void ObjectReader::read_shape(const Document& document, Content& content) const {
  const std::string_view type = document.type;
  if (type == "MeshFilter" || type == "MeshCollider") {
    content.extent.cover(mesh_box(document));
  } else if (is_collider(type)) {
    read_collider(document, content);
  } else if (type == "SpriteRenderer") {
    content.extent.cover(around_origin(point_in(field(document.body, "m_Size")) * 0.5));
  } else if (type == "Terrain" || type == "SkinnedMeshRenderer") {
    content.extent.cover(Point{});
  } else if (type == "Tilemap") {
    // A tilemap's own origin and size also cover tiles that have been erased.
    for (const std::string_view tile : items(field(document.body, "m_Tiles")))
      content.extent.cover(tile_box(point_in(tile.substr(0, tile.find('}')))));
  }
}

Box ObjectReader::tile_box(Point cell) const {
  constexpr int rectangle = 0, hexagon = 1;
  const Point pitch = cell_ + cell_gap_, size{cell_.x, cell_.y};
  Point corner{cell.x * pitch.x, cell.y * pitch.y};
  if (cell_layout_ == hexagon) {
    corner =
        Point{(cell.x + (std::fmod(cell.y, 2) != 0 ? 0.5 : 0)) * size.x, cell.y * size.y * 0.75} - size * 0.5;
  } else if (cell_layout_ != rectangle) {
    corner = {(cell.x - cell.y) * pitch.x / 2 - size.x / 2, (cell.x + cell.y) * pitch.y / 2};
  }
  // A grid may lie in another plane, as on the floor of a 3D scene.
  constexpr auto swizzles = std::to_array<std::string_view>({"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"});
  const std::string_view axes = swizzles[static_cast<std::size_t>(cell_swizzle_)];
  const auto swizzled = [&](Point point) {
    return Point{point[axes[0] - 'x'], point[axes[1] - 'x'], point[axes[2] - 'x']};
  };
  return {swizzled(corner), swizzled(corner + size)};
}

Box ObjectReader::mesh_box(const Document& document) const {
  constexpr std::string_view built_in = "0000000000000000e000000000000000";
  constexpr FileId cylinder = 10206, capsule = 10208, plane = 10209, quad = 10210;
  const Reference mesh = reference_in(field(document.body, "m_Mesh"));
  if (mesh.guid.empty() && meshes_.contains(mesh.id)) return meshes_.at(mesh.id);
  if (mesh.guid != built_in) return {};
  if (mesh.id == plane) return around_origin({5, 0, 5});
  return around_origin({0.5, mesh.id == cylinder || mesh.id == capsule ? 1 : 0.5, mesh.id == quad ? 0 : 0.5});
}

bool is_geometric(std::string_view property) {
  constexpr auto vectors = std::to_array<std::string_view>(
      {"m_LocalPosition.", "m_LocalRotation.", "m_LocalScale.", "m_Center.", "m_Offset.", "m_Size."});
  return !property.empty() && std::ranges::count(vectors, property.substr(0, property.size() - 1)) != 0;
}

void override_property(Content& content, std::string_view property, double value) {
  const std::size_t axis = std::string_view("xyzw").find(property.back());
  if (axis > 3 || (!property.starts_with("m_Local") && content.counts.colliders == 0)) return;
  if (property.starts_with("m_LocalRotation")) {
    content.rotation[axis] = value;
  } else if (axis < 3) {
    const bool scales = property.starts_with("m_LocalScale") || property.starts_with("m_Size");
    (scales ? content.scale : content.position)[static_cast<int>(axis)] = value;
  }
}

}  // namespace levelsim::unity
