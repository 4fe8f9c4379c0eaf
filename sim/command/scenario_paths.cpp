#include "sim/command/scenario_paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "sim/model/input_error.h"
#include "sim/model/text.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> scripts_below(const std::string& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const char initial = entry->path().filename().string().front();
    std::error_code ignored;
    if (initial == '_' || initial == '.') {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".lua" && !entry->is_directory(ignored)) {
      found.push_back(entry->path());
    }
  }
  if (error) throw InputError({folder}, "cannot list all that this folder holds: " + error.message());
  if (found.empty()) throw InputError({folder}, "this folder holds no scenario (a .lua file)");
  std::ranges::sort(found);
  return found;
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
