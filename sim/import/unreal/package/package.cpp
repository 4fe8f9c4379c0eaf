#include "sim/import/unreal/package/package.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/text_file.h"

namespace levelsim::unreal {
namespace {

constexpr std::uint32_t package_magic = 0x9E2A83C1, cooked_flag = 0x80000000;
constexpr std::int32_t oldest_legacy = -2, newest_legacy = -9, newest_ue4 = 522, newest_ue5 = 1018;
constexpr std::string_view is_cooked = "the package is cooked; import the project that the editor opens";

// The bytes of a field that only some versions have.
constexpr std::int64_t bytes_if(bool is_there, std::int64_t size) { return is_there ? size : 0; }

// Each use of a name copies it, so a long one would make a small file take much memory.
std::string short_text(Cursor& cursor) {
  constexpr std::size_t longest = 4096;
  std::string text = cursor.text();
  if (text.size() > longest) cursor.fail("a name is longer than the engine allows");
  return text;
}

}  // namespace

struct Package::Summary {
  struct Place {
    std::int32_t count = 0, offset = 0;

    static Place read(Cursor& cursor) { return {cursor.int32(), cursor.int32()}; }
  };

  Place names, soft_paths, exports, imports, soft_packages;
  std::int32_t dependencies = 0;  // the offset of the table that follows the exports
};

Package::Package(std::string_view bytes, std::string path) : path_(std::move(path)) {
  if (is_lfs_pointer(bytes))
    throw InputError({path_}, "this is a Git LFS pointer; fetch the file with `git lfs pull`");
  Cursor cursor(bytes, path_);
  if (cursor.read<std::uint32_t>() != package_magic)
    throw InputError({path_}, "this is not an Unreal package");
  read_versions(cursor);
  const Summary summary = read_summary(cursor);
  // The tables of a known layout follow one another without a gap.
  const auto expect_at = [&](std::int32_t offset) {
    if (std::cmp_not_equal(cursor.offset(), offset))
      cursor.fail("its tables are not where its version puts them");
  };
  const auto open = [&](auto& table, Summary::Place place, std::size_t least_size) {
    cursor = cursor.at(place.offset);
    table.resize(cursor.checked_count(place.count, least_size));
  };
  expect_at(summary.names.offset);
  open(names_, summary.names, 4);
  for (std::string& name : names_) {
    name = short_text(cursor);
    cursor.skip(bytes_if(versions_.ue4 >= 504, 4));  // hashes
  }
  open(soft_paths_, summary.soft_paths, 20);
  for (std::string& soft_path : soft_paths_) soft_path = read_whole_soft_path(cursor);
  open(soft_packages_, summary.soft_packages, 4);
  for (std::string& name : soft_packages_)
    name = package_in(versions_.ue4 >= 514 ? read_name(cursor) : short_text(cursor));
  // Either table refers into the other, so both have their sizes first.
  open(exports_, summary.exports, 52);
  open(imports_, summary.imports, 28);
  read_imports(cursor);
  expect_at(summary.exports.offset);
  read_exports(cursor);
  expect_at(summary.dependencies);
}

void Package::read_versions(Cursor& cursor) {
  const auto refuse_if_newer = [&](bool is_newer) {
    if (is_newer)
      throw InputError({path_}, "the package is newer than Unreal 5.7, the last whose layout is known");
  };
  const std::int32_t legacy = versions_.legacy = cursor.int32();
  refuse_if_newer(legacy < newest_legacy);
  if (legacy > oldest_legacy)
    throw InputError({path_}, "the package is too old; save it again in Unreal 4.10 or later");
  cursor.skip(bytes_if(legacy != -4, 4));  // Unreal 3's version
  versions_.ue4 = cursor.int32();
  if (legacy <= -8) versions_.ue5 = cursor.int32();
  if (versions_.ue4 == 0) throw InputError({path_}, std::string(is_cooked));
  refuse_if_newer(versions_.ue4 > newest_ue4 || versions_.ue5 > newest_ue5);
  cursor.skip(4);  // the licensee's version
  if (versions_.ue5 >= 1016) {
    cursor.skip(20);            // a hash
    cursor.at(cursor.int32());  // the header's size
  }
  // The oldest layout numbers its custom versions, none of which matters here.
  if (legacy == -2) cursor.skip(std::int64_t{8} * cursor.int32());
  for (std::size_t left = legacy == -2 ? 0 : cursor.count(20); left > 0; --left) {
    const Guid system = cursor.read<Guid>();
    versions_.custom[system] = cursor.int32();
    if (legacy >= -5) cursor.text();
  }
  if (versions_.ue5 < 1016) cursor.at(cursor.int32());
}

Package::Summary Package::read_summary(Cursor& cursor) {
  const std::int32_t ue4 = versions_.ue4, ue5 = versions_.ue5;
  Summary summary;
  cursor.text();  // the package's name when it was saved
  if ((cursor.read<std::uint32_t>() & cooked_flag) != 0) throw InputError({path_}, std::string(is_cooked));
  summary.names = Summary::Place::read(cursor);
  if (ue5 >= 1008) summary.soft_paths = Summary::Place::read(cursor);
  if (ue4 >= 516) cursor.text();         // the id for localisation
  cursor.skip(bytes_if(ue4 >= 459, 8));  // texts
  summary.exports = Summary::Place::read(cursor);
  summary.imports = Summary::Place::read(cursor);
  cursor.skip(bytes_if(ue5 >= 1015, 16) + bytes_if(ue5 >= 1014, 4));  // Verse cells, metadata
  summary.dependencies = cursor.int32();
  if (ue4 >= 384) summary.soft_packages = Summary::Place::read(cursor);
  cursor.skip(bytes_if(ue4 >= 510, 4) + 4 + bytes_if(ue5 >= 1018, 8));  // searchable names, thumbnails, types
  cursor.skip(bytes_if(ue5 < 1016, 16) + bytes_if(ue4 >= 518, 16) +
              bytes_if(ue4 == 518 || ue4 == 519, 16));  // guids
  cursor.skip(std::int64_t{8} * cursor.int32());        // generations
  read_summary_end(cursor);
  return summary;
}

void Package::read_summary_end(Cursor& cursor) {
  const std::int32_t ue4 = versions_.ue4, ue5 = versions_.ue5;
  const auto read_engine = [&] {
    const std::array<int, 2> version{cursor.read<std::uint16_t>(), cursor.read<std::uint16_t>()};
    cursor.skip(6);  // the patch and the changelist
    cursor.text();   // the branch
    return version;
  };
  if (ue4 >= 336) saved_by_ = read_engine();
  if (ue4 >= 444) read_engine();            // the oldest that can open it
  cursor.skip(bytes_if(ue4 < 336, 4) + 4);  // a changelist, compression flags
  if (cursor.int32() != 0) throw InputError({path_}, std::string(is_cooked));  // compressed chunks
  cursor.skip(4);                                                              // the source
  for (std::size_t left = cursor.count(4); left > 0; --left) cursor.text();    // more packages to cook
  cursor.skip(bytes_if(versions_.legacy > -7, 4) + 4);  // texture allocations, the asset registry
  cursor.at(cursor.read<std::int64_t>());               // the bulk data, which comes last
  if (const std::int32_t tile = ue4 >= 224 ? cursor.int32() : 0; tile != 0) tile_record_ = cursor.at(tile);
  cursor.skip(ue4 >= 326 ? std::int64_t{4} * cursor.int32() : bytes_if(ue4 >= 278, 4));  // chunk ids
  cursor.skip(bytes_if(ue4 >= 507, 8));                                                  // the preload table
  cursor.skip(bytes_if(ue5 >= 1001, 4) + bytes_if(ue5 >= 1002, 8) + bytes_if(ue5 >= 1009, 4));
}

void Package::read_imports(Cursor& cursor) {
  std::int32_t self = 0;
  for (PackageObject& object : imports_) {
    object.self = ObjectRef{--self};
    cursor.skip(8);  // the package of its class
    object.class_name = read_name(cursor);
    object.outer = read_ref(cursor);
    object.name = read_name(cursor);
    cursor.skip(bytes_if(versions_.ue4 >= 520, 8) + bytes_if(versions_.ue5 >= 1003, 4));
  }
}

void Package::read_exports(Cursor& cursor) {
  const std::int32_t ue4 = versions_.ue4, ue5 = versions_.ue5;
  // Flags, a guid, preload indices and the place of the properties.
  const std::int64_t unused = 16 + bytes_if(ue5 < 1005, 16) + bytes_if(ue5 >= 1006, 4) +
                              bytes_if(ue4 >= 365, 4) + bytes_if(ue4 >= 485, 4) + bytes_if(ue5 >= 1003, 4) +
                              bytes_if(ue4 >= 507, 20) + bytes_if(ue5 >= 1010, 16);
  const auto read_size = [&] { return ue4 >= 511 ? cursor.read<std::int64_t>() : cursor.int32(); };
  // Exports do not overlap, so reading them all takes no longer than reading the file.
  Cursor unclaimed = cursor.at(0);
  std::vector<ObjectRef> classes;
  for (PackageObject& object : exports_) {
    classes.push_back(read_ref(cursor));
    object.self = ObjectRef{static_cast<std::int32_t>(classes.size())};
    cursor.skip(4 + bytes_if(ue4 >= 508, 4));  // its superclass and its template
    object.outer = read_ref(cursor);
    object.name = read_name(cursor);
    cursor.skip(4);
    const std::int64_t size = read_size();
    object.data = cursor.at(read_size()).take(size);
    unclaimed.skip(size);
    cursor.skip(unused);
  }
  for (std::size_t i = 0; i < exports_.size(); ++i)
    exports_[i].class_name = classes[i] == ObjectRef::none ? "Class" : find(classes[i])->name;
}

const PackageObject* Package::find(ObjectRef ref) const {
  const auto index = static_cast<std::int64_t>(ref);
  if (index == 0) return nullptr;
  return &(index > 0 ? exports_ : imports_)[static_cast<std::size_t>(std::abs(index) - 1)];
}

bool Package::has_name(std::string_view name) const {
  return std::ranges::find(names_, name) != names_.end();
}

std::string Package::package_of(ObjectRef ref) const {
  constexpr int deepest = 16;  // a damaged file's outers may form a ring
  const PackageObject* object = find(ref);
  for (int depth = 0; depth < deepest && object != nullptr && !object->is_export(); ++depth) {
    if (object->outer == ObjectRef::none) return object->name;
    object = find(object->outer);
  }
  return "";
}

std::vector<std::string> Package::hard_packages() const {
  std::vector<std::string> packages;
  for (const PackageObject& object : imports_) {
    if (object.outer == ObjectRef::none && object.class_name == "Package") packages.push_back(object.name);
  }
  return packages;
}

std::string Package::read_name(Cursor& cursor) const {
  const auto index = cursor.read<std::uint32_t>(), number = cursor.read<std::uint32_t>();
  if (index >= names_.size()) cursor.fail("a name is not in its table");
  return number == 0 ? names_[index] : fmt::format("{}_{}", names_[index], number - 1);
}

ObjectRef Package::read_ref(Cursor& cursor) const {
  const std::int32_t index = cursor.int32();
  if (index > std::ssize(exports_) || index < -std::ssize(imports_))
    cursor.fail("an object is not in its table");
  return ObjectRef{index};
}

double Package::read_real(Cursor& cursor) const {
  const double value = versions_.ue5 >= 1004 ? cursor.read<double>() : cursor.read<float>();
  if (!std::isfinite(value)) cursor.fail("a coordinate is not a number");
  return value;
}

Point Package::read_point(Cursor& cursor) const {
  return {read_real(cursor), read_real(cursor), read_real(cursor)};
}

std::string Package::read_whole_soft_path(Cursor& cursor) const {
  if (versions_.ue4 < 514) return package_in(short_text(cursor));
  const std::string path = read_name(cursor);
  cursor.skip(bytes_if(versions_.ue5 >= 1007, 8));  // the asset's name
  cursor.text();                                    // an object within it
  return path == "None" ? "" : package_in(path);
}

std::string Package::read_soft_path(Cursor& cursor) const {
  if (soft_paths_.empty()) return read_whole_soft_path(cursor);
  const auto index = cursor.read<std::uint32_t>();
  if (index >= soft_paths_.size()) cursor.fail("a path is not in its table");
  return soft_paths_[index];
}

std::string package_in(std::string_view object_path) {
  if (const std::size_t quote = object_path.find('\'');
      quote != object_path.npos && object_path.ends_with('\''))
    object_path.remove_prefix(quote + 1);
  return std::string(object_path.substr(0, object_path.find_first_of(".'")));
}

}  // namespace levelsim::unreal
