#include "tests/sim/import/unreal/package_writer.h"

#include <algorithm>
#include <array>

namespace levelsim::unreal_files {
namespace {

std::string int_bytes(std::size_t value) { return bytes_of(static_cast<std::int32_t>(value)); }
std::string zeros(std::size_t count, bool is_there = true) { return std::string(is_there ? count : 0, '\0'); }
std::string only_if(bool is_there, const std::string& bytes) { return is_there ? bytes : ""; }
std::string last_part(const std::string& package) { return package.substr(package.rfind('/') + 1); }

std::string ref_list(const std::vector<int>& refs) {
  std::string bytes = int_bytes(refs.size());
  for (const int ref : refs) bytes += bytes_of(ref);
  return bytes;
}

std::size_t index_in(std::vector<std::string>& table, const std::string& entry) {
  const auto index = static_cast<std::size_t>(std::ranges::find(table, entry) - table.begin());
  if (index == table.size()) table.push_back(entry);
  return index;
}

}  // namespace

std::string joined(const std::vector<std::string>& parts) {
  std::string all;
  for (const std::string& part : parts) all += part;
  return all;
}

std::string string_bytes(const std::string& text) {
  return text.empty() ? zeros(4) : int_bytes(text.size() + 1) + text + '\0';
}

// As the engine does, this stores the number at the end of "Room_2" apart from the name.
std::string PackageWriter::name_bytes(const std::string& name) {
  const std::size_t end = name.find_last_not_of("0123456789");
  const bool has_number = end + 1 < name.size() && name[end] == '_' && name[end + 1] != '0';
  return int_bytes(index_in(names_, has_number ? name.substr(0, end) : name)) +
         bytes_of(has_number ? std::stoi(name.substr(end + 1)) + 1 : 0);
}

std::string PackageWriter::real_bytes(double value) const {
  return layout_.ue5 >= 1004 ? bytes_of(value) : bytes_of(static_cast<float>(value));
}

std::string PackageWriter::point_bytes(Point point) const {
  return real_bytes(point.x) + real_bytes(point.y) + real_bytes(point.z);
}

int PackageWriter::import_object(const std::string& class_name, const std::string& name, int outer) {
  const auto known = std::ranges::find_if(
      imports_, [&](const Entry& entry) { return entry.name == name && entry.outer == outer; });
  const auto index = static_cast<int>(known - imports_.begin());
  if (known == imports_.end()) imports_.push_back({class_name, name, outer});
  return -index - 1;
}

int PackageWriter::import_asset(const std::string& class_name, const std::string& package) {
  return import_object(class_name, last_part(package), import_object("Package", package, 0));
}

int PackageWriter::add(const std::string& class_name, const std::string& name, int outer) {
  const int class_ref = import_object("Class", class_name, import_object("Package", "/Script/Engine", 0));
  exports_.push_back({class_name, name, outer, class_ref});
  const auto ref = static_cast<int>(exports_.size());
  fill(ref, {});
  return ref;
}

void PackageWriter::fill(int object, const Tags& tags, const std::string& native) {
  exports_.at(static_cast<std::size_t>(object - 1)).data =
      joined({zeros(1, layout_.ue5 >= 1011), closed(tags), zeros(4), native});
}

// `type` is the property's, and then that of what it holds.
std::string PackageWriter::tag(const std::string& name, const std::vector<std::string>& type,
                               const std::string& value, bool is_set) {
  std::string bytes = name_bytes(name);
  if (layout_.ue5 >= 1012) {
    for (std::size_t i = 0; i < type.size(); ++i)
      bytes += name_bytes(type[i]) + int_bytes(i + 1 < type.size() ? 1 : 0);
    return bytes + int_bytes(value.size()) + (is_set ? '\x10' : '\0') + value;
  }
  bytes += name_bytes(type[0]) + int_bytes(value.size()) + zeros(4);
  if (type.size() > 1) bytes += name_bytes(type[1]) + zeros(16, type[0] == "StructProperty");
  if (type[0] == "BoolProperty") bytes += is_set ? '\1' : '\0';
  return bytes + zeros(1, layout_.ue4 >= 503) + zeros(1, layout_.ue5 >= 1011) + value;
}

std::string PackageWriter::flag(const std::string& name, bool value) {
  return tag(name, {"BoolProperty"}, "", value);
}
std::string PackageWriter::whole(const std::string& name, int value) {
  return tag(name, {"IntProperty"}, bytes_of(value));
}
std::string PackageWriter::real(const std::string& name, float value) {
  return tag(name, {"FloatProperty"}, bytes_of(value));
}
std::string PackageWriter::text(const std::string& name, const std::string& value) {
  return tag(name, {"StrProperty"}, string_bytes(value));
}
std::string PackageWriter::word(const std::string& name, const std::string& value) {
  return tag(name, {"NameProperty"}, name_bytes(value));
}
std::string PackageWriter::object(const std::string& name, int ref) {
  return tag(name, {"ObjectProperty"}, bytes_of(ref));
}
std::string PackageWriter::point(const std::string& name, Point value) {
  return tag(name, {"StructProperty", "Vector"}, point_bytes(value));
}
std::string PackageWriter::fields(const std::string& name, const Tags& tags) {
  return tag(name, {"StructProperty", "Fields"}, closed(tags));
}

std::string PackageWriter::choice(const std::string& name, const std::string& value) {
  return layout_.ue5 > 0 ? tag(name, {"EnumProperty", "EChoice"}, name_bytes("EChoice::" + value))
                         : tag(name, {"ByteProperty", "EChoice"}, name_bytes(value));
}

std::string PackageWriter::soft_path(const std::string& name, const std::string& package) {
  const std::string path = package + "." + last_part(package);
  if (layout_.ue4 < 514) return tag(name, {"AssetObjectProperty"}, string_bytes(path));
  if (layout_.ue5 < 1008) return tag(name, {"SoftObjectProperty"}, name_bytes(path) + zeros(4));
  const std::string entry = joined({name_bytes(package), name_bytes(last_part(package)), zeros(4)});
  return tag(name, {"SoftObjectProperty"}, int_bytes(index_in(soft_paths_, entry)));
}

std::string PackageWriter::quaternion(const std::string& name, Point axis, double w) {
  return tag(name, {"StructProperty", "Quat"}, point_bytes(axis) + real_bytes(w));
}

std::string PackageWriter::objects(const std::string& name, const std::vector<int>& refs) {
  return tag(name, {"ArrayProperty", "ObjectProperty"}, ref_list(refs));
}

std::string PackageWriter::struct_list(const std::string& name, const std::string& type,
                                       const std::vector<std::string>& values) {
  const bool has_inner_tag = layout_.ue4 >= 500 && layout_.ue5 < 1012;
  const std::string items =
      has_inner_tag ? tag(name, {"StructProperty", type}, joined(values)) : joined(values);
  return tag(name, {"ArrayProperty", "StructProperty", type}, int_bytes(values.size()) + items);
}

std::string PackageWriter::points(const std::string& name, const std::vector<Point>& values) {
  std::vector<std::string> items(values.size());
  std::ranges::transform(values, items.begin(), [&](Point value) { return point_bytes(value); });
  return struct_list(name, "Vector", items);
}

std::string PackageWriter::structs(const std::string& name, const std::vector<Tags>& values) {
  std::vector<std::string> items(values.size());
  std::ranges::transform(values, items.begin(), [&](const Tags& tags) { return closed(tags); });
  return struct_list(name, "Fields", items);
}

std::string PackageWriter::summary(const Offsets& at) const {
  const int legacy = layout_.legacy, ue4 = layout_.ue4, ue5 = layout_.ue5;
  const auto table = [](std::size_t count, std::size_t offset) {
    return int_bytes(count) + int_bytes(offset);
  };
  const auto custom = [](std::array<std::uint32_t, 4> system, int version) {
    return bytes_of(system) + bytes_of(version);
  };
  // These two drop the owner of a level's actor list, and give a tile's position a height.
  const std::string customs =
      ue4 < 505 ? zeros(4)
                : joined({int_bytes(2), custom({0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0}, 3),
                          custom({0x601D1886, 0xAC644F84, 0xAA16D3DE, 0x0DEAC7D6}, 1)});
  const std::string engine = bytes_of(static_cast<std::uint16_t>(layout_.major)) +
                             bytes_of(static_cast<std::uint16_t>(layout_.minor)) + zeros(10);
  return joined({bytes_of(0x9E2A83C1U),
                 bytes_of(legacy),
                 bytes_of(864),
                 bytes_of(ue4),
                 only_if(legacy <= -8, bytes_of(ue5)),
                 zeros(4),
                 ue5 >= 1016 ? zeros(20) + int_bytes(at.data) + customs : customs + int_bytes(at.data),
                 string_bytes("None"),
                 bytes_of(package_flags),
                 table(names_.size(), at.names),
                 only_if(ue5 >= 1008, table(soft_paths_.size(), at.soft_paths)),
                 zeros(4, ue4 >= 516),
                 zeros(8),
                 table(exports_.size(), at.exports),
                 table(imports_.size(), at.imports),
                 zeros(16, ue5 >= 1015),
                 zeros(4, ue5 >= 1014),
                 int_bytes(at.dependencies),
                 zeros(8),
                 zeros(4, ue4 >= 510),
                 zeros(4),
                 zeros(8, ue5 >= 1018),
                 zeros(16, ue5 < 1016),
                 zeros(16, ue4 >= 518),
                 zeros(16, ue4 == 518),
                 zeros(4),
                 engine,
                 engine,
                 zeros(16),
                 zeros(4, legacy > -7),
                 zeros(4),
                 bytes_of(static_cast<std::int64_t>(at.end)),
                 int_bytes(tile_record.empty() ? 0 : at.tile),
                 zeros(4),
                 zeros(8, ue4 >= 507),
                 zeros(12, ue5 >= 1002),
                 zeros(4, ue5 >= 1009)});
}

std::string PackageWriter::import_table() {
  std::string table;
  for (const Entry& entry : imports_) {
    table += joined({name_bytes("/Script/CoreUObject"), name_bytes(entry.class_name), bytes_of(entry.outer),
                     name_bytes(entry.name), only_if(layout_.ue4 >= 520, name_bytes("None")),
                     zeros(4, layout_.ue5 >= 1003)});
  }
  return table;
}

std::string PackageWriter::export_table(std::size_t data_offset) {
  const int ue4 = layout_.ue4, ue5 = layout_.ue5;
  std::string table;
  for (const Entry& entry : exports_) {
    table += joined({bytes_of(entry.class_ref), zeros(4), zeros(4, ue4 >= 508), bytes_of(entry.outer),
                     name_bytes(entry.name), zeros(4), int_bytes(entry.data.size()), zeros(4, ue4 >= 511),
                     int_bytes(data_offset), zeros(4, ue4 >= 511), zeros(12), zeros(16, ue5 < 1005),
                     zeros(4, ue5 >= 1006), zeros(8), zeros(4, ue4 >= 485), zeros(4, ue5 >= 1003),
                     zeros(20, ue4 >= 507), zeros(16, ue5 >= 1010)});
    data_offset += entry.data.size();
  }
  return table;
}

std::string PackageWriter::bytes() {
  // The two tables add names, so they come before the name table is made.
  const std::string imports = import_table();
  const std::size_t exports_size = export_table(0).size();
  std::string names, data;
  for (const std::string& name : names_) names += string_bytes(name) + zeros(4, layout_.ue4 >= 504);
  for (const Entry& entry : exports_) data += entry.data;
  Offsets at{.names = summary({}).size()};
  at.soft_paths = at.names + names.size();
  at.imports = at.soft_paths + joined(soft_paths_).size();
  at.exports = at.imports + imports.size();
  at.tile = at.dependencies = at.exports + exports_size;
  at.data = at.tile + tile_record.size();
  at.end = at.data + data.size();
  return joined({summary(at), names, joined(soft_paths_), imports, export_table(at.data), tile_record, data});
}

MapWriter::MapWriter(Layout layout, bool external) : PackageWriter(layout) {
  if (external) {
    level_ = import_object("Level", "PersistentLevel", import_asset("World", "/Game/Main"));
    return;
  }
  world_ = add("World", "World", 0);
  level_ = add("Level", "PersistentLevel", world_);
  add("Model", "Model_1", level_);
  actors_ = {add("WorldSettings", "WorldSettings", level_), 0};
}

int MapWriter::actor(const std::string& class_name, const Pose& pose, Tags tags, Tags root_tags) {
  const int self = add(class_name, class_name + "_" + std::to_string(actors_.size() + 1), level_);
  const int root = add(class_name == "StaticMeshActor"  ? "StaticMeshComponent"
                       : class_name.ends_with("Volume") ? "BrushComponent"
                                                        : "SceneComponent",
                       "Root", self);
  if (pose.location != Point{}) root_tags.push_back(point("RelativeLocation", pose.location));
  if (pose.rotation != Point{}) root_tags.push_back(point("RelativeRotation", pose.rotation));
  if (pose.scale != Point{1, 1, 1}) root_tags.push_back(point("RelativeScale3D", pose.scale));
  fill(root, root_tags);
  tags.push_back(object("RootComponent", root));
  if (class_name.ends_with("Volume")) tags.push_back(object("BrushComponent", root));
  fill(self, tags);
  actors_.push_back(self);
  return self;
}

int MapWriter::block(const Box& box, const Tags& tags) {
  return actor("StaticMeshActor", {.location = box.centre(), .scale = (box.max - box.min) * 0.01}, tags,
               {object("StaticMesh", import_asset("StaticMesh", "/Engine/BasicShapes/Cube"))});
}

int MapWriter::volume(const std::string& label, const Pose& pose, const std::vector<Box>& boxes, Tags tags) {
  std::vector<std::vector<Point>> hulls;
  for (const Box& box : boxes) {
    std::vector<Point>& corners = hulls.emplace_back();
    for (const double x : {box.min.x, box.max.x}) {
      for (const double y : {box.min.y, box.max.y})
        corners.insert(corners.end(), {{x, y, box.min.z}, {x, y, box.max.z}});
    }
  }
  return volume_of_points(label, pose, hulls, std::move(tags));
}

int MapWriter::volume_of_points(const std::string& label, const Pose& pose,
                                const std::vector<std::vector<Point>>& hulls, Tags tags) {
  std::vector<Tags> elements(hulls.size());
  std::ranges::transform(hulls, elements.begin(),
                         [&](const std::vector<Point>& hull) { return Tags{points("VertexData", hull)}; });
  const int body = add("BodySetup", "BodySetup", 0);
  fill(body, {fields("AggGeom", {structs("ConvexElems", elements)})});
  tags.push_back(text("ActorLabel", label));
  return actor("LevelStreamingVolume", pose, tags, {object("BrushBodySetup", body)});
}

void MapWriter::sublevel(const std::string& package, Tags tags, const std::string& class_name) {
  tags.push_back(soft_path("WorldAsset", package));
  fill(sublevels_.emplace_back(add(class_name, class_name, world_)), tags);
}

void MapWriter::call(const std::string& function, const std::string& pin_value) {
  const int node = add("K2Node_CallFunction", "Node", 0);
  Tags tags{fields("FunctionReference", {word("MemberName", function)}), text("NodeComment", "Unused")};
  if (layout().ue4 >= 505) return fill(node, tags, zeros(7) + string_bytes(pin_value) + zeros(9));
  const int pin = add("EdGraphPin", "Pin", node);
  fill(pin, {text("DefaultValue", pin_value)});
  tags.push_back(objects("Pins", {pin}));
  fill(node, tags);
}

void MapWriter::make_tile(Point position, const Box& bounds, int distance, const std::string& parent) {
  tile_record = joined({bytes_of(static_cast<int>(position.x)), bytes_of(static_cast<int>(position.y)),
                        zeros(4, layout().ue4 >= 505), point_bytes(bounds.min), point_bytes(bounds.max), "\1",
                        string_bytes("Layer"), zeros(12), bytes_of(distance), bytes_of(distance > 0 ? 1 : 0),
                        zeros(4), string_bytes(parent), zeros(8)});
}

std::string MapWriter::finish(const Tags& level_tags) {
  if (world_ != 0) {
    fill(level_, level_tags, only_if(layout().ue4 < 505, bytes_of(level_)) + ref_list(actors_));
    fill(world_, {}, bytes_of(level_) + ref_list({}) + ref_list(sublevels_));
  }
  return bytes();
}

std::string mesh_package(Layout layout, const Box& bounds, std::size_t size, const std::string& material) {
  PackageWriter writer(layout);
  if (!material.empty()) writer.import_asset("Material", material);
  const int mesh = writer.add("StaticMesh", "Mesh", 0);
  writer.fill(mesh,
              {writer.fields("ExtendedBounds", {writer.point("Origin", bounds.centre()),
                                                writer.point("BoxExtent", (bounds.max - bounds.min) * 0.5)})},
              zeros(size));
  return writer.bytes();
}

}  // namespace levelsim::unreal_files
