#pragma once

// Writes the parts of an uncooked package that the importer reads. The editor could not open the result.

#include <cstdint>
#include <string>
#include <vector>

#include "levelsim/geometry.h"

namespace levelsim::unreal_files {

struct Layout {
  int legacy = 0, ue4 = 0, ue5 = 0;
  int major = 0, minor = 0;
};

inline constexpr Layout ue_4_10{-6, 482, 0, 4, 10}, ue_4_16{-7, 513, 0, 4, 16}, ue_4_25{-7, 518, 0, 4, 25},
    ue_4_27{-7, 522, 0, 4, 27}, ue_5_1{-8, 522, 1008, 5, 1}, ue_5_4_early{-8, 522, 1011, 5, 4},
    ue_5_4{-8, 522, 1012, 5, 4}, ue_5_7{-9, 522, 1018, 5, 7};

// Each is one whole property. Names enter the table as they are used, so what makes several must do so in a
// fixed order, as a braced list does and a call's arguments do not.
using Tags = std::vector<std::string>;

template <class Number>
std::string bytes_of(Number value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}
std::string joined(const std::vector<std::string>& parts);
std::string string_bytes(const std::string& text);

class PackageWriter {
 public:
  explicit PackageWriter(Layout layout) : layout_(layout) {}

  // Each returns the object's ref.
  int import_object(const std::string& class_name, const std::string& name, int outer);
  int import_asset(const std::string& class_name, const std::string& package);
  int add(const std::string& class_name, const std::string& name, int outer);
  void fill(int object, const Tags& tags, const std::string& native = "");

  std::string flag(const std::string& name, bool value = true);
  std::string whole(const std::string& name, int value);
  std::string real(const std::string& name, float value);
  std::string text(const std::string& name, const std::string& value);
  std::string word(const std::string& name, const std::string& value);
  std::string choice(const std::string& name, const std::string& value);
  std::string object(const std::string& name, int ref);
  std::string soft_path(const std::string& name, const std::string& package);
  std::string point(const std::string& name, Point value);
  std::string quaternion(const std::string& name, Point axis, double w);
  std::string fields(const std::string& name, const Tags& tags);
  std::string objects(const std::string& name, const std::vector<int>& refs);
  std::string points(const std::string& name, const std::vector<Point>& values);
  std::string structs(const std::string& name, const std::vector<Tags>& values);

  std::string name_bytes(const std::string& name);
  std::string point_bytes(Point point) const;
  std::string closed(const Tags& tags) { return joined(tags) + name_bytes("None"); }
  const Layout& layout() const { return layout_; }
  std::string bytes();

  std::uint32_t package_flags = 0;
  std::string tile_record;

 private:
  struct Entry {
    std::string class_name, name;
    int outer = 0, class_ref = 0;
    std::string data;
  };
  struct Offsets {
    std::size_t names = 0, soft_paths = 0, imports = 0, exports = 0, dependencies = 0, tile = 0, data = 0,
                end = 0;
  };

  std::string real_bytes(double value) const;
  std::string tag(const std::string& name, const std::vector<std::string>& type, const std::string& value,
                  bool is_set = false);
  std::string struct_list(const std::string& name, const std::string& type,
                          const std::vector<std::string>& values);
  std::string summary(const Offsets& at) const;
  std::string import_table();
  std::string export_table(std::size_t data_offset);

  Layout layout_;
  std::vector<std::string> names_, soft_paths_;
  std::vector<Entry> imports_, exports_;
};

struct Pose {
  Point location, rotation, scale{1, 1, 1};
};

class MapWriter : public PackageWriter {
 public:
  // With `external`, the package is one of __ExternalActors__: its level is an import.
  explicit MapWriter(Layout layout, bool external = false);

  // Returns the actor's ref. That of its root component is the next.
  int actor(const std::string& class_name, const Pose& pose, Tags tags = {}, Tags root_tags = {});
  // One of the engine's cubes, scaled to fill the box.
  int block(const Box& box, const Tags& tags = {});
  int volume(const std::string& label, const Pose& pose, const std::vector<Box>& boxes, Tags tags = {});
  int volume_of_points(const std::string& label, const Pose& pose,
                       const std::vector<std::vector<Point>>& hulls, Tags tags = {});
  void sublevel(const std::string& package, Tags tags = {},
                const std::string& class_name = "LevelStreamingDynamic");
  // A node of the level's Blueprint, with one text on its pins.
  void call(const std::string& function, const std::string& pin_value);
  void make_tile(Point position, const Box& bounds, int distance, const std::string& parent = "None");
  std::string finish(const Tags& level_tags = {});

 private:
  int world_ = 0, level_ = 0;
  std::vector<int> actors_, sublevels_;
};

// A static mesh with these bounds and this much data, which needs the package `material`, if any.
std::string mesh_package(Layout layout, const Box& bounds, std::size_t size,
                         const std::string& material = "");

}  // namespace levelsim::unreal_files
