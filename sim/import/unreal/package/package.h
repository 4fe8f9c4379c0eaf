#pragma once

// The header of an uncooked .umap or .uasset file, from Unreal 4.10 to 5.7. Everything here throws
// InputError.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "levelsim/geometry.h"
#include "sim/import/unreal/package/cursor.h"

namespace levelsim::unreal {

// An object as a package refers to it: 0 is none, 1 the first export and -1 the first import.
enum class ObjectRef : std::int32_t { none = 0 };

// An export is an object that the package holds, and an import one that it takes from another package.
struct PackageObject {
  std::string name, class_name;
  ObjectRef self{}, outer{};
  std::optional<Cursor> data;  // of an export

  bool is_export() const { return data.has_value(); }
};

using Guid = std::array<std::uint32_t, 4>;

// These decide a file's layout. The engine's version does not, since a file keeps its layout until it is
// saved.
struct FileVersions {
  std::int32_t legacy = 0, ue4 = 0, ue5 = 0;  // `legacy` counts down, and `ue5` is 0 before Unreal 5
  std::map<Guid, std::int32_t> custom;

  // -1 if the file does not state it.
  std::int32_t of(const Guid& system) const { return custom.contains(system) ? custom.at(system) : -1; }
};

class Package {
 public:
  // The bytes must outlive the package. A cooked, damaged or newer file and a Git LFS pointer are refused.
  Package(std::string_view bytes, std::string path);
  // Cursors point to the path.
  Package(const Package&) = delete;
  Package& operator=(const Package&) = delete;

  const FileVersions& versions() const { return versions_; }
  // The major and minor version of the editor that saved it; zeros if it does not say.
  std::array<int, 2> saved_by() const { return saved_by_; }

  const std::vector<PackageObject>& exports() const { return exports_; }
  // Null for none.
  const PackageObject* find(ObjectRef ref) const;
  bool has_name(std::string_view name) const;

  // The package that an import comes from, as "/Game/Props/Chair"; else empty.
  std::string package_of(ObjectRef ref) const;
  // The packages that are loaded with this one, and those that it only names.
  std::vector<std::string> hard_packages() const;
  const std::vector<std::string>& soft_packages() const { return soft_packages_; }
  // What a World Composition knows of this map as a tile.
  const std::optional<Cursor>& tile_record() const { return tile_record_; }

  // Values whose form depends on the file's versions or tables.
  std::string read_name(Cursor& cursor) const;
  ObjectRef read_ref(Cursor& cursor) const;
  double read_real(Cursor& cursor) const;
  Point read_point(Cursor& cursor) const;
  // The package of a soft path.
  std::string read_soft_path(Cursor& cursor) const;

 private:
  struct Summary;

  void read_versions(Cursor& cursor);
  Summary read_summary(Cursor& cursor);
  void read_summary_end(Cursor& cursor);
  void read_imports(Cursor& cursor);
  void read_exports(Cursor& cursor);
  std::string read_whole_soft_path(Cursor& cursor) const;

  std::string path_;
  FileVersions versions_;
  std::array<int, 2> saved_by_{};
  std::vector<std::string> names_, soft_paths_, soft_packages_;
  std::vector<PackageObject> imports_, exports_;
  std::optional<Cursor> tile_record_;
};

// "/Game/Maps/Hall" for "/Game/Maps/Hall.Hall", and for that path as the editor quotes it.
std::string package_in(std::string_view object_path);

}  // namespace levelsim::unreal
