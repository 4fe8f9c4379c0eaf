#include "sim/import/unreal/content.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "sim/base/text_file.h"
#include "sim/import/shared/names.h"

namespace levelsim::unreal {
namespace {

// A project holds gigabytes of textures and meshes, of which only the headers are wanted.
class MappedFile {
 public:
  MappedFile(const ProjectFolder& folder, const std::string& file)
      : size_(static_cast<std::size_t>(folder.size_of(file).value_or(Bytes{}).count)) {
    if (size_ == 0) throw InputError({folder.path_of(file)}, "the file is empty");
    const int descriptor = ::open(folder.path_of(file).c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) start_ = ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int error = errno;
    if (descriptor >= 0) ::close(descriptor);
    if (start_ == MAP_FAILED)
      throw InputError({folder.path_of(file)}, fmt::format("cannot read it: {}", std::strerror(error)));
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() { ::munmap(start_, size_); }

  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  std::size_t size_;
  void* start_ = MAP_FAILED;
};

struct OpenPackage {
  OpenPackage(const ProjectFolder& folder, const std::string& name)
      : file(folder, name), package(file.bytes(), folder.path_of(name)) {}

  MappedFile file;
  Package package;
};

// "/Game/" of "/Game/Maps/Hall".
std::string_view root_of(std::string_view package) { return package.substr(0, package.find('/', 1) + 1); }

// The engine's own meshes are not in a project. These are the ones that levels are blocked out with.
std::optional<Box> bounds_of_basic_shape(std::string_view package) {
  if (!package.starts_with("/Engine/BasicShapes/")) return std::nullopt;
  const double half_height = package.ends_with("/Plane") ? 0 : 50;
  return Box{{-50, -50, -half_height}, {50, 50, half_height}};
}

}  // namespace

Content::Content(const ProjectFolder& folder, const std::string& entry, std::vector<std::string>& warnings)
    : folder_(folder),
      warnings_(warnings),
      mesh_bounds_([this](const std::string& package) { return bounds_of_mesh(package); }) {
  auto maps = mount(has_ending(entry, ".uplugin") ? stem_of(entry) : "Game", "Content");
  const auto may_hold_plugins = [](const std::string& below) {
    return std::ranges::none_of(std::array{"/Content", "/Source", "/Intermediate", "/Binaries"},
                                [&](const char* ending) { return has_ending(below, ending); });
  };
  for (const std::string& file : folder.list("Plugins", may_hold_plugins)) {
    if (has_ending(file, ".uplugin"))
      std::ranges::copy(mount(stem_of(file), folder_of(file) + "Content"), std::back_inserter(maps));
  }
  for (const auto& [package, file] : maps) {
    try {
      add_map(package, file);
    } catch (const InputError& error) {
      warnings_.push_back(fmt::format("{}; the map is left out", error.what()));
    }
  }
}

// Returns the package and the file of each map.
std::vector<std::pair<std::string, std::string>> Content::mount(const std::string& name,
                                                                const std::string& folder) {
  std::vector<std::pair<std::string, std::string>> maps;
  mounts_.emplace(in_lower_case("/" + name + "/"), folder + "/");
  for (const std::string& file : folder_.list(folder, [](const std::string&) { return true; })) {
    const bool is_map = has_ending(file, ".umap");
    if (!is_map && !has_ending(file, ".uasset")) continue;
    const std::string package =
        in_lower_case("/" + name + file.substr(folder.size(), file.rfind('.') - folder.size()));
    if (is_map) maps.emplace_back(package, file);
    if (is_map || !files_.contains(package)) files_[package] = file;
  }
  return maps;
}

void Content::add_map(const std::string& package, const std::string& file) {
  const OpenPackage open(folder_, file);
  std::optional<Map> map = read_map(open.package, mesh_bounds_, warnings_);
  if (!map) {
    for (const std::string& target : open.package.hard_packages()) {
      if (has_ending(file_of(target), ".umap")) redirects_[package] = in_lower_case(target);
    }
    return;
  }
  ue5_version_ = std::max(ue5_version_, open.package.versions().ue5);
  editor_version_ = std::max(editor_version_, open.package.saved_by());
  note_links(file, open.package);
  MapFile whole{std::move(*map), file};
  if (whole.has_external_actors) add_external_actors(package, whole);
  attach_actors(whole.actors);
  map_indices_.emplace(package, maps_.size());
  map_indices_.emplace(file_name_of(package), maps_.size());
  maps_.push_back(std::move(whole));
}

void Content::add_external_actors(const std::string& package, MapFile& map) {
  const std::string_view root = root_of(package);
  const std::string prefix = fmt::format("{}__externalactors__/{}/", root, package.substr(root.size()));
  for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix); ++at) {
    // Those at another depth belong to a map in a folder that has this map's name.
    if (std::ranges::count(at->first.substr(prefix.size()), '/') != 2) continue;
    try {
      const OpenPackage open(folder_, at->second);
      const PackageObject* object = find_external_actor(open.package);
      if (object == nullptr) continue;
      note_links(at->second, open.package);
      map.actors.push_back(read_actors(open.package, {&object, 1}, mesh_bounds_, warnings_).front());
      map.actors.back().file = at->second;
    } catch (const InputError& error) {
      warnings_.push_back(fmt::format("{}; the actor is left out", error.what()));
    }
  }
}

const MapFile* Content::find_map(std::string_view name) const {
  constexpr int most_renames = 16;
  // Options follow a question mark, as in "Arena?listen".
  std::string key = in_lower_case(package_in(name.substr(0, name.find('?'))));
  for (int rename = 0; rename < most_renames && redirects_.contains(key); ++rename) key = redirects_.at(key);
  const auto found = map_indices_.find(key);
  return found == map_indices_.end() ? nullptr : &maps_[found->second];
}

std::string Content::file_of(std::string_view package) const {
  const std::string key = in_lower_case(package);
  if (const auto file = files_.find(key); file != files_.end()) return file->second;
  const auto root = mounts_.find(std::string(root_of(key)));
  return root == mounts_.end() ? ""
                               : fmt::format("{}{}.uasset", root->second, package.substr(root->first.size()));
}

std::optional<Box> Content::bounds_of_mesh(const std::string& package) {
  const auto [known, is_new] = meshes_.try_emplace(package, bounds_of_basic_shape(package));
  if (!is_new || !files_.contains(in_lower_case(package))) return known->second;
  try {
    known->second = read_mesh_bounds(OpenPackage(folder_, file_of(package)).package);
  } catch (const InputError&) {
    // The mesh counts as a point. If its header is at fault, `links_of` warns of that.
  }
  return known->second;
}

void Content::note_links(const std::string& file, const Package& package) {
  Links& links = links_[file] = {.calls = read_map_calls(package)};
  for (const std::string& name : package.hard_packages()) {
    std::string target = file_of(name);
    if (!target.empty() && !has_ending(target, ".umap")) links.files.push_back(std::move(target));
  }
  for (const std::string& name : package.soft_packages()) {
    if (has_ending(file_of(name), ".umap")) links.soft_maps.push_back(name);
  }
}

bool Content::code_opens_maps() const {
  return std::ranges::any_of(
      folder_.list("Source", [](const std::string&) { return true; }), [&](const std::string& file) {
        if (!has_ending(file, ".cpp")) return false;
        try {
          const MappedFile code(folder_, file);
          return std::ranges::any_of(std::array{"OpenLevel", "ServerTravel"}, [&](const char* call) {
            return code.bytes().find(call) != std::string_view::npos;
          });
        } catch (const InputError&) {
          return false;
        }
      });
}

const Content::Links& Content::links_of(const std::string& file) {
  if (!links_.try_emplace(file).second || !folder_.has(file)) return links_.at(file);
  try {
    note_links(file, OpenPackage(folder_, file).package);
  } catch (const InputError& error) {
    // All pointers get one warning, where the sizes are taken.
    if (!is_lfs_pointer(folder_.head_of(file)))
      warnings_.push_back(fmt::format("{}; the assets that it uses are not counted", error.what()));
  }
  return links_.at(file);
}

std::vector<std::string> Content::loaded_with(const std::set<std::string>& files) {
  std::vector<std::string> all(files.begin(), files.end());
  std::set<std::string_view> seen(files.begin(), files.end());
  for (std::size_t next = 0; next < all.size(); ++next) {
    for (const std::string& file : links_of(all[next]).files) {
      if (seen.insert(file).second) all.push_back(file);
    }
  }
  return all;
}

}  // namespace levelsim::unreal
