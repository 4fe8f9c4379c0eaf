#include "sim/input/import/shared/sizes.h"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "sim/input/import/shared/names.h"
#include "sim/input/text_file.h"
#include "sim/input/units.h"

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

class FileScales {
 public:
  explicit FileScales(const ProjectFolder& folder) : folder_(folder) {}

  Bytes weigh(const std::string& file) {
    constexpr Bytes largest_pointer{1024};
    const std::optional<Bytes> size = folder_.size_of(file);
    if (!size) absent_.push_back(file);
    if (!size || *size > largest_pointer) return size.value_or(Bytes{});
    const std::optional<Bytes> true_size = size_behind_pointer(folder_.head_of(file));
    if (true_size) pointers_.push_back(file);
    return true_size.value_or(*size);
  }

  void report(ImportedWorld& world) const {
    if (!absent_.empty()) {
      world.assumptions.push_back(
          {"assets", fmt::format("no size for what is absent: {}", first_few(absent_))});
    }
    if (pointers_.empty()) return;
    world.warnings.push_back(
        fmt::format("{}: Git LFS pointers stand for {}; the sizes that they state are used", world.entry,
                    first_few(pointers_)));
  }

 private:
  const ProjectFolder& folder_;
  std::vector<std::string> absent_, pointers_;
};

}  // namespace

void add_file_sizes(const ProjectFolder& folder, std::span<const std::vector<std::string>> files,
                    ImportedWorld& world) {
  using Users = std::vector<std::size_t>;
  std::map<std::string, Users> users_of;
  for (std::size_t scene = 0; scene < files.size(); ++scene) {
    for (const std::string& file : files[scene]) {
      Users& users = users_of[file];
      if (users.empty() || users.back() != scene) users.push_back(scene);
    }
  }
  struct Group {
    ImportedAsset asset;
    Bytes largest;
  };
  std::map<Users, Group> groups;
  FileScales scales(folder);
  const auto grow = [](Bytes& total, Bytes size) { total = std::min(total + size, max_bytes); };
  for (const auto& [file, users] : users_of) {
    const Bytes size = scales.weigh(file);
    if (size == Bytes{}) continue;
    if (users.size() == 1) {
      grow(world.scenes[users.front()].size, size);
      continue;
    }
    Group& group = groups[users];
    grow(group.asset.size, size);
    group.asset.files.push_back(file);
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
    for (const std::size_t scene : users) world.scenes[scene].assets.push_back(group.asset.name);
    world.assets.push_back(std::move(group.asset));
  }
  scales.report(world);
}

}  // namespace levelsim
