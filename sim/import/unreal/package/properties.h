#pragma once

#include "sim/import/unreal/package/package.h"

namespace levelsim::unreal {

// The tagged properties of an object or a struct. A value that equals its default is not stored, so each
// getter has a result for one that is absent or of another type. Everything here throws InputError.
class Properties {
 public:
  // None for null or an import.
  Properties(const Package& package, const PackageObject* object);

  // What the object's class wrote after its properties. The object must be an export.
  Cursor native_data() const;

  bool has(std::string_view name) const;
  bool flag(std::string_view name, bool fallback = false) const;
  std::optional<double> number(std::string_view name) const;
  // A string, a name, an enum's value without the enum's name, or the package of a soft path.
  std::string text(std::string_view name) const;
  // Those of all strings, names and soft paths, and of lists of them, but for the properties in `skipped`.
  std::vector<std::string> texts(std::initializer_list<std::string_view> skipped) const;
  // The same, and those within structs, down to `depth`.
  std::vector<std::string> nested_texts(int depth) const;
  const PackageObject* object(std::string_view name) const;
  // A Vector, or a Rotator's pitch, yaw and roll.
  Point point(std::string_view name, Point fallback = {}) const;
  std::array<double, 4> quaternion(std::string_view name) const;
  std::optional<Box> box(std::string_view name) const;
  // A struct that is itself tagged.
  Properties fields(std::string_view name) const;

  std::vector<const PackageObject*> objects(std::string_view name) const;
  std::vector<Point> points(std::string_view name) const;
  std::vector<Properties> structs(std::string_view name) const;
  // Of a data table.
  std::vector<Properties> rows() const;

 private:
  struct Tag {
    std::string name, type, item_type;
    bool is_set = false;  // the value of a bool
    Cursor value;
  };
  struct Items {
    std::size_t count = 0;
    std::optional<Cursor> first;
  };

  void read_tags(Cursor& cursor);
  std::optional<Tag> read_tag(Cursor& cursor) const;
  std::int32_t read_flat_type(Cursor& cursor, Tag& tag) const;
  std::int32_t read_type_tree(Cursor& cursor, Tag& tag) const;
  const Tag* find(std::string_view name) const;
  std::optional<Cursor> value_of(std::string_view name, std::string_view type) const;
  Items items_of(const Tag* tag, std::string_view item_type) const;
  std::vector<Properties> structs_in(const Tag* tag) const;
  std::optional<std::string> read_text(std::string_view type, Cursor& cursor) const;

  const Package* package_;
  std::vector<Tag> tags_;
  std::optional<Cursor> after_;
};

// A Box struct; nothing if it is marked as not valid.
std::optional<Box> read_box(const Package& package, Cursor& cursor);

}  // namespace levelsim::unreal
