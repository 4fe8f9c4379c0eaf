#include "sim/app/campaign/scenario_paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/base/yaml_reader.h"
#include "sim/script/scenario_file.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path), ignored);
}

// In order. Each folder is listed once, under its own name rather than a link's. A link that leads above
// `top` would take in all that is beside `top`, so it counts as a cycle.
std::vector<fs::path> files_below(const std::string& top) {
  std::set<fs::path> listed;
  for (fs::path above = real_path(top); above.has_relative_path(); above = above.parent_path())
    listed.insert(above.parent_path());
  std::vector<fs::path> files;
  for (std::deque<fs::path> folders{top}; !folders.empty();) {
    const fs::path folder = folders.front();
    folders.pop_front();
    if (!listed.insert(real_path(folder)).second) continue;
    std::error_code error;
    std::set<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
      entries.insert(*entry);
    if (error) throw InputError({folder}, "cannot list all that this folder holds: " + error.message());
    for (const fs::directory_entry& entry : entries) {
      const char initial = entry.path().filename().string().front();
      if (initial == '_' || initial == '.') continue;
      if (!entry.is_directory(error)) {
        files.push_back(entry.path());
      } else {
        folders.insert(entry.is_symlink(error) ? folders.end() : folders.begin(), entry.path());
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

// Platforms and replays are YAML too.
bool is_world_file(const fs::path& file) {
  const std::string extension = file.extension();
  std::error_code ignored;
  if (!equal_ignoring_case(extension, ".yaml") && !equal_ignoring_case(extension, ".yml")) return false;
  if (!fs::is_regular_file(file, ignored)) return false;
  try {
    const Node root = read_document(file);
    return root.find("scenes") != nullptr ||
           (root.find("extends") != nullptr && !read_world(file, {}).sources.empty());
  } catch (const InputError&) {
    return false;
  }
}

std::vector<fs::path> scripts_below(const std::string& folder) {
  std::vector<fs::path> found = files_below(folder);
  std::erase_if(found, [](const fs::path& file) { return !is_lua_file(file); });
  if (!found.empty()) return found;
  const std::vector<std::string> worlds = unused_worlds({folder}, {});
  throw InputError({folder},
                   "this folder holds no scenario (a .lua file)" +
                       (worlds.empty() ? "" : "; to roam a world, name its file, as " + worlds.front()));
}

fs::path absolute_form(const std::string& path) { return fs::absolute(path).lexically_normal(); }

// The stem after `folders` folders. With more folders than there are, the whole path.
std::string name_with_folders(const std::string& file, int folders) {
  const fs::path whole = absolute_form(file);
  fs::path name = whole.stem(), above = whole.parent_path();
  for (; folders > 0; --folders, above = above.parent_path()) {
    if (!above.has_relative_path()) return file;
    name = above.filename() / name;
  }
  return name;
}

bool passes_filter(const std::string& text, const std::string& filter) {
  return text.find(filter) != std::string::npos || fnmatch(filter.c_str(), text.c_str(), 0) == 0;
}

// Without the folders that were typed, which all its scenarios share and which may lie anywhere.
std::string path_below(const std::string& file, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const std::string folder = path.ends_with('/') ? path : path + "/";
    if (file.starts_with(folder)) return file.substr(folder.size());
  }
  return fs::path(file).filename();
}

}  // namespace

std::vector<std::string> find_scenarios(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    if (path.empty()) throw InputError("a scenario's path is empty");
    std::error_code ignored;
    for (const fs::path& file :
         fs::is_directory(path, ignored) ? scripts_below(path) : std::vector<fs::path>{path}) {
      if (seen.insert(absolute_form(file)).second) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::string> unused_worlds(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& used) {
  std::set<fs::path> seen;
  for (const std::string& file : used) seen.insert(real_path(file));
  std::vector<std::string> worlds;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) continue;
    for (const fs::path& file : files_below(path)) {
      if (seen.insert(real_path(file)).second && is_world_file(file)) worlds.push_back(file);
    }
  }
  return worlds;
}

std::vector<std::string> scenario_names(const std::vector<std::string>& files) {
  std::vector<std::string> names(files.size());
  for (int folders = 0;; ++folders) {
    std::map<std::string, std::size_t> uses;
    for (const std::string& name : names) ++uses[name];
    bool changed = false;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (folders > 0 && (uses[names[i]] == 1 || names[i] == files[i])) continue;
      names[i] = name_with_folders(files[i], folders);
      changed = true;
    }
    if (!changed) return names;
  }
}

std::vector<NamedScenario> choose_scenarios(const std::vector<std::string>& paths,
                                            const std::vector<std::string>& filters) {
  const std::vector<std::string> files = find_scenarios(paths), names = scenario_names(files);
  std::set<std::string> unused(filters.begin(), filters.end());
  std::vector<NamedScenario> chosen;
  for (std::size_t i = 0; i < files.size(); ++i) {
    bool wanted = filters.empty();
    for (const std::string& filter : filters) {
      if (!passes_filter(names[i], filter) && !passes_filter(path_below(files[i], paths), filter)) continue;
      wanted = true;
      unused.erase(filter);
    }
    if (wanted) chosen.push_back({files[i], names[i]});
  }
  if (unused.empty()) return chosen;
  throw InputError({"--filter"}, "no scenario matches '" + *unused.begin() + "'" +
                                     suggestion(*unused.begin(),
                                                std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace levelsim
