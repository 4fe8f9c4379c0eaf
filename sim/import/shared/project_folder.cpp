#include "sim/import/shared/project_folder.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"

namespace levelsim {

ProjectFolder::ProjectFolder(std::string root, std::string encoding)
    : root_(std::move(root)), encoding_(std::move(encoding)) {
  if (!root_.empty() && !root_.ends_with('/')) root_ += '/';
}

std::string ProjectFolder::path_of(const std::string& file) const {
  if (file.starts_with('/')) return file;
  return root_.empty() && file.empty() ? "." : root_ + file;
}

bool ProjectFolder::has(const std::string& file) const { return size_of(file).has_value(); }

std::optional<Bytes> ProjectFolder::size_of(const std::string& file) const {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path_of(file), error);
  if (error) return std::nullopt;
  return Bytes{static_cast<std::int64_t>(size)};
}

std::string ProjectFolder::head_of(const std::string& file) const {
  if (!has(file)) return "";
  std::string head(512, '\0');
  std::ifstream stream(path_of(file), std::ios::binary);
  stream.read(head.data(), std::ssize(head));
  head.resize(static_cast<std::size_t>(stream.gcount()));
  return head;
}

std::string ProjectFolder::text_of(const std::string& file) const {
  // A project may name a pipe or a device, which could block for ever.
  if (!has(file)) throw InputError({path_of(file)}, "there is no such file");
  return read_encoded_file(path_of(file), encoding_);
}

std::vector<std::string> ProjectFolder::list(const std::string& folder,
                                             const std::function<bool(const std::string&)>& enters) const {
  namespace fs = std::filesystem;
  std::vector<std::string> files, open{folder};
  // Projects link to shared folders, and a link may lead back up.
  std::vector<fs::path> linked;
  while (!open.empty()) {
    const std::string here = std::move(open.back());
    open.pop_back();
    std::error_code error, ignored;
    for (fs::directory_iterator entry(path_of(here), error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      if (name.starts_with('.')) continue;
      std::string path = here.empty() ? name : (fs::path(here) / name).generic_string();
      if (entry->is_regular_file(ignored)) {
        files.push_back(std::move(path));
      } else if (entry->is_directory(ignored) && enters(path)) {
        if (entry->is_symlink(ignored)) {
          const fs::path target = fs::canonical(entry->path(), ignored) / "";
          const std::string root = (fs::canonical(path_of(""), ignored) / "").string();
          const bool loops = root.starts_with(target.string()) || target.string().starts_with(root);
          if (loops || std::ranges::count(linked, target) != 0) continue;
          linked.push_back(target);
        }
        open.push_back(std::move(path));
      }
    }
  }
  std::ranges::sort(files, in_natural_order);
  return files;
}

bool has_ending(std::string_view path, std::string_view ending) {
  return path.size() >= ending.size() &&
         equal_ignoring_case(path.substr(path.size() - ending.size()), ending);
}

std::string folder_of(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)); }

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string stem_of(std::string_view path) {
  const std::string name = file_name_of(path);
  return name.substr(0, name.rfind('.'));
}

std::string path_beside(std::string_view holder, std::string relative) {
  std::ranges::replace(relative, '\\', '/');
  return (std::filesystem::path(folder_of(holder)) / relative).lexically_normal().generic_string();
}

bool in_natural_order(std::string_view a, std::string_view b) {
  const auto digits_of = [](std::string_view text) {
    return text.substr(0, text.find_first_not_of("0123456789"));
  };
  while (!a.empty() && !b.empty()) {
    const std::string_view first = digits_of(a), second = digits_of(b);
    const bool numbers = !first.empty() && !second.empty();
    if (numbers && first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    if (a[0] != b[0]) return a < b;
    a.remove_prefix(numbers ? first.size() : 1);
    b.remove_prefix(numbers ? first.size() : 1);
  }
  return a.size() < b.size();
}

}  // namespace levelsim
