// The sizes of scenes and of the assets that they share, from the files that they read.

#include "sim/import/shared/importer.h"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

// The size of the file that a Git LFS pointer stands for.
std::optional<Bytes> size_behind_pointer(std::string_view head) {
  constexpr std::string_view key = "\nsize ";
  const std::size_t at = head.find(key);
  if (!is_lfs_pointer(head) || at == head.npos) return std::nullopt;
  Bytes size;
  std::from_chars(head.data() + at + key.size(), head.data() + head.size(), size.count);
  return std::clamp(size, Bytes{}, max_bytes);
}

class FileSizes {
 public:
  explicit FileSizes(const ProjectFolder& folder) : folder_(folder) {}

  Bytes size_of(const std::string& file) {
    constexpr Bytes largest_pointer{1024};
    const std::optional<Bytes> size = folder_.size_of(file);
    if (!size) absent_.push_back(file);
    if (!size || *size > largest_pointer) return size.value_or(Bytes{});
    const std::optional<Bytes> true_size = size_behind_pointer(folder_.head_of(file));
    if (true_size) pointers_.push_back(file);
    return true_size.value_or(*size);
  }

  void report(ImportedWorld& imported) const {
    if (!absent_.empty()) {
      imported.assumptions.push_back(
          {"assets", fmt::format("no size for what is absent: {}", first_few(absent_))});
    }
    if (pointers_.empty()) return;
    imported.warnings.push_back(
        fmt::format("{}: Git LFS pointers stand for {}; the sizes that they state are used", imported.entry,
                    first_few(pointers_)));
  }

 private:
  const ProjectFolder& folder_;
  std::vector<std::string> absent_, pointers_;
};

}  // namespace

void add_file_sizes(const ProjectFolder& folder, std::span<const std::vector<std::string>> files,
                    ImportedWorld& imported) {
  using Users = std::vector<SceneId>;
  std::map<std::string, Users> users_of;
  for (const SceneId scene : imported.world.scenes.ids()) {
    for (const std::string& file : files[scene.index()]) {
      Users& users = users_of[file];
      if (users.empty() || users.back() != scene) users.push_back(scene);
    }
  }
  struct Group {
    Asset asset;
    std::vector<std::string> files;
    Bytes largest;
  };
  std::map<Users, Group> groups;
  FileSizes sizes(folder);
  const auto grow = [](auto& stored, Bytes size) {
    stored.memory = stored.size = std::min(stored.size + size, max_bytes);
  };
  for (const auto& [file, users] : users_of) {
    const Bytes size = sizes.size_of(file);
    if (size == Bytes{}) continue;
    if (users.size() == 1) {
      grow(imported.world.scenes[users.front()], size);
      continue;
    }
    Group& group = groups[users];
    grow(group.asset, size);
    group.files.push_back(file);
    if (size > group.largest) group.asset.name = file;
    group.largest = std::max(group.largest, size);
  }
  std::vector<std::string> names;
  names.reserve(groups.size());
  for (const auto& [users, group] : groups) names.push_back(group.asset.name);
  names = unique_names(std::move(names));
  auto name = names.begin();
  for (auto& [users, group] : groups) {
    group.asset.name = *name++;
    const AssetId asset = imported.add_asset(std::move(group.asset), std::move(group.files));
    for (const SceneId scene : users) imported.world.scenes[scene].assets.push_back(asset);
  }
  sizes.report(imported);
}

}  // namespace levelsim
