#include "sim/import/unreal/package/properties.h"

#include <algorithm>
#include <span>

#include "sim/base/input_error.h"

namespace levelsim::unreal {
namespace {

bool has_bit(unsigned bits, unsigned bit) { return (bits & bit) != 0; }

void skip_tag_extension(Cursor& cursor) {
  if (has_bit(cursor.read<std::uint8_t>(), 0x02)) cursor.skip(5);
}

}  // namespace

Properties::Properties(const Package& package, const PackageObject* object) : package_(&package) {
  if (object == nullptr || !object->is_export()) return;
  Cursor cursor = *object->data;
  if (package.versions().ue5 >= 1011 && has_bit(cursor.read<std::uint8_t>(), 0x02)) cursor.skip(1);
  read_tags(cursor);
  after_ = cursor;
}

Cursor Properties::native_data() const {
  Cursor cursor = after_.value();
  if (cursor.int32() != 0) cursor.skip(sizeof(Guid));
  return cursor;
}

void Properties::read_tags(Cursor& cursor) {
  while (std::optional<Tag> tag = read_tag(cursor)) tags_.push_back(std::move(*tag));
}

std::optional<Properties::Tag> Properties::read_tag(Cursor& cursor) const {
  Tag tag{.name = package_->read_name(cursor), .value = cursor};
  if (tag.name == "None") return std::nullopt;
  tag.type = package_->read_name(cursor);
  tag.value = cursor.take(package_->versions().ue5 >= 1012 ? read_type_tree(cursor, tag)
                                                           : read_flat_type(cursor, tag));
  return tag;
}

// The rest of a tag before Unreal 5.4. Returns the size of its value.
std::int32_t Properties::read_flat_type(Cursor& cursor, Tag& tag) const {
  const FileVersions& versions = package_->versions();
  const std::int32_t size = cursor.int32();
  cursor.skip(4);  // the index in a fixed array
  if (tag.type == "StructProperty") {
    cursor.skip(versions.ue4 >= 441 ? 24 : 8);
  } else if (tag.type == "BoolProperty") {
    tag.is_set = cursor.read<std::uint8_t>() != 0;
  } else if (tag.type == "ByteProperty" || tag.type == "EnumProperty" || tag.type == "ArrayProperty" ||
             tag.type == "OptionalProperty" || (tag.type == "SetProperty" && versions.ue4 >= 509)) {
    tag.item_type = package_->read_name(cursor);
  } else if (tag.type == "MapProperty" && versions.ue4 >= 509) {
    cursor.skip(16);
  }
  if (versions.ue4 >= 503 && cursor.read<std::uint8_t>() != 0) cursor.skip(sizeof(Guid));
  if (versions.ue5 >= 1011) skip_tag_extension(cursor);
  return size;
}

// The same from Unreal 5.4, where each type is followed by the count of its parameters, and then by those.
std::int32_t Properties::read_type_tree(Cursor& cursor, Tag& tag) const {
  constexpr std::size_t node_size = 12;
  for (std::size_t left = cursor.count(node_size); left > 0; left += cursor.count(node_size) - 1) {
    std::string type = package_->read_name(cursor);
    if (tag.item_type.empty()) tag.item_type = std::move(type);
  }
  const std::int32_t size = cursor.int32();
  const auto bits = cursor.read<std::uint8_t>();
  if (has_bit(bits, 0x01)) cursor.skip(4);  // the index in a fixed array
  if (has_bit(bits, 0x02)) cursor.skip(sizeof(Guid));
  if (has_bit(bits, 0x04)) skip_tag_extension(cursor);
  tag.is_set = has_bit(bits, 0x10);
  if (has_bit(bits, 0x20)) tag.type.clear();  // the value was not written
  return size;
}

const Properties::Tag* Properties::find(std::string_view name) const {
  const auto tag = std::ranges::find(tags_, name, &Tag::name);
  return tag == tags_.end() ? nullptr : &*tag;
}

std::optional<Cursor> Properties::value_of(std::string_view name, std::string_view type) const {
  const Tag* tag = find(name);
  return tag != nullptr && tag->type == type ? std::optional(tag->value) : std::nullopt;
}

bool Properties::has(std::string_view name) const { return find(name) != nullptr; }

bool Properties::flag(std::string_view name, bool fallback) const {
  return value_of(name, "BoolProperty") ? find(name)->is_set : fallback;
}

std::optional<double> Properties::number(std::string_view name) const {
  std::optional<double> number;
  if (auto value = value_of(name, "IntProperty")) number = value->int32();
  if (auto value = value_of(name, "UInt32Property")) number = value->read<std::uint32_t>();
  if (auto value = value_of(name, "FloatProperty")) number = value->read<float>();
  if (auto value = value_of(name, "DoubleProperty")) number = value->read<double>();
  if (number && !std::isfinite(*number)) find(name)->value.fail(std::string(name) + " is not a number");
  return number;
}

std::optional<std::string> Properties::read_text(std::string_view type, Cursor& cursor) const {
  if (type == "StrProperty") return cursor.text();
  if (type == "NameProperty") return package_->read_name(cursor);
  if (type == "SoftObjectProperty" || type == "AssetObjectProperty") return package_->read_soft_path(cursor);
  return std::nullopt;
}

std::string Properties::text(std::string_view name) const {
  const Tag* tag = find(name);
  if (tag == nullptr) return "";
  Cursor value = tag->value;
  if (tag->type == "EnumProperty" || (tag->type == "ByteProperty" && value.rest().size() == 8)) {
    const std::string whole = package_->read_name(value);
    return whole.substr(whole.rfind(':') + 1);
  }
  return read_text(tag->type, value).value_or("");
}

std::vector<std::string> Properties::texts(std::initializer_list<std::string_view> skipped) const {
  std::vector<std::string> all;
  for (const Tag& tag : tags_) {
    if (std::ranges::count(skipped, tag.name) != 0) continue;
    Cursor value = tag.value;
    const bool is_list = tag.type == "ArrayProperty";
    for (std::size_t left = is_list ? value.count(1) : 1; left > 0; --left) {
      std::optional<std::string> text = read_text(is_list ? tag.item_type : tag.type, value);
      if (!text) break;
      all.push_back(std::move(*text));
    }
  }
  return all;
}

std::vector<std::string> Properties::nested_texts(int depth) const {
  std::vector<std::string> all = texts({});
  for (const Tag& tag : std::span(tags_).first(depth > 0 ? tags_.size() : 0)) {
    try {
      for (const Properties& inner : structs_in(&tag))
        std::ranges::move(inner.nested_texts(depth - 1), std::back_inserter(all));
    } catch (const InputError&) {
      // A struct such as a vector has no tags, and older files do not say which are such.
    }
  }
  return all;
}

const PackageObject* Properties::object(std::string_view name) const {
  std::optional<Cursor> value = value_of(name, "ObjectProperty");
  return value ? package_->find(package_->read_ref(*value)) : nullptr;
}

Point Properties::point(std::string_view name, Point fallback) const {
  std::optional<Cursor> value = value_of(name, "StructProperty");
  return value ? package_->read_point(*value) : fallback;
}

std::array<double, 4> Properties::quaternion(std::string_view name) const {
  std::optional<Cursor> value = value_of(name, "StructProperty");
  if (!value) return {0, 0, 0, 1};
  const Point axis = package_->read_point(*value);
  return {axis.x, axis.y, axis.z, package_->read_real(*value)};
}

std::optional<Box> Properties::box(std::string_view name) const {
  std::optional<Cursor> value = value_of(name, "StructProperty");
  return value ? read_box(*package_, *value) : std::nullopt;
}

Properties Properties::fields(std::string_view name) const {
  return value_of(name, "StructProperty") ? std::move(structs_in(find(name)).front())
                                          : Properties(*package_, nullptr);
}

Properties::Items Properties::items_of(const Tag* tag, std::string_view item_type) const {
  if (tag != nullptr && tag->type == item_type) return {1, tag->value};
  if (tag == nullptr || tag->type != "ArrayProperty" || tag->item_type != item_type) return {};
  std::optional<Cursor> value = tag->value;
  const std::size_t count = value->count(4);
  // In these versions, one tag that names the struct holds all the items.
  const FileVersions& versions = package_->versions();
  if (count > 0 && item_type == "StructProperty" && versions.ue4 >= 500 && versions.ue5 < 1012) {
    const std::optional<Tag> holder = read_tag(*value);
    if (!holder) value->fail("a list of structs does not name their type");
    value = holder->value;
  }
  return {count, value};
}

std::vector<const PackageObject*> Properties::objects(std::string_view name) const {
  std::vector<const PackageObject*> all;
  for (auto [left, cursor] = items_of(find(name), "ObjectProperty"); left > 0; --left) {
    if (const PackageObject* item = package_->find(package_->read_ref(*cursor))) all.push_back(item);
  }
  return all;
}

std::vector<Point> Properties::points(std::string_view name) const {
  std::vector<Point> all;
  for (auto [left, cursor] = items_of(find(name), "StructProperty"); left > 0; --left)
    all.push_back(package_->read_point(*cursor));
  return all;
}

std::vector<Properties> Properties::structs(std::string_view name) const { return structs_in(find(name)); }

std::vector<Properties> Properties::rows() const {
  std::vector<Properties> all;
  Cursor cursor = native_data();
  for (std::size_t left = cursor.count(16); left > 0; --left) {
    package_->read_name(cursor);
    all.emplace_back(*package_, nullptr).read_tags(cursor);
  }
  return all;
}

std::vector<Properties> Properties::structs_in(const Tag* tag) const {
  std::vector<Properties> all;
  for (auto [left, cursor] = items_of(tag, "StructProperty"); left > 0; --left)
    all.emplace_back(*package_, nullptr).read_tags(*cursor);
  return all;
}

std::optional<Box> read_box(const Package& package, Cursor& cursor) {
  const Box box{package.read_point(cursor), package.read_point(cursor)};
  return cursor.read<std::uint8_t>() != 0 ? std::optional(box) : std::nullopt;
}

}  // namespace levelsim::unreal
