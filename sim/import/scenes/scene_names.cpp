#include "sim/import/scenes/scene_names.h"

#include <algorithm>
#include <array>

#include "sim/import/scenes/scripts.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {
namespace {

std::array<std::string, 5> spellings_of_scene(const std::string& file) {
  const std::string path = file.substr(0, file.rfind('.'));
  // Unity also takes a path without its "Assets/".
  return {file, path, path.substr(path.find('/') + 1), file_name_of(file), stem_of(file)};
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  std::size_t gap = pattern.find(text_gap);
  if (!name.starts_with(pattern.substr(0, gap))) return false;
  name.remove_prefix(gap);
  for (pattern.remove_prefix(gap + 1); (gap = pattern.find(text_gap)) != pattern.npos;
       pattern.remove_prefix(gap + 1)) {
    const std::size_t at = name.find(pattern.substr(0, gap));
    if (at == name.npos) return false;
    name.remove_prefix(at + gap);
  }
  return name.ends_with(pattern);
}

std::string_view without_scheme(std::string_view path) {
  return path.starts_with("res://") ? path.substr(6) : path;
}

}  // namespace

SceneNames::SceneNames(std::span<const std::string> files) : files_(files.begin(), files.end()) {
  for (const std::string& file : files) {
    for (const std::string& name : spellings_of_scene(file)) files_by_name_.emplace(name, file);
  }
}

std::vector<std::string> SceneNames::called(std::string_view name) const {
  const auto found = files_by_name_.find(without_scheme(name));
  return found == files_by_name_.end() ? std::vector<std::string>() : std::vector{found->second};
}

std::vector<std::string> SceneNames::named_in(std::string_view text) const {
  constexpr std::size_t longest = 200, shortest_name = 3;
  std::vector<std::string> files = called(text);
  const bool is_sentence = text.ends_with('.') || text.ends_with('!') || text.ends_with('?');
  if (!files.empty() || is_sentence || text.size() > longest || text.find_first_of(" ,;:|#@(") == text.npos)
    return files;
  std::vector<std::string> stems;
  for (const std::string& file : files_) {
    const std::string stem = stem_of(file);
    if (stem.size() >= shortest_name && holds_name(text, stem)) stems.push_back(stem);
  }
  for (const std::string& stem : stems) {
    // "Town Hall:door" names the hall, and not the town as well.
    const auto is_longer = [&](const std::string& other) { return other != stem && holds_name(other, stem); };
    if (std::ranges::none_of(stems, is_longer)) files.push_back(files_by_name_.at(stem));
  }
  return files;
}

std::vector<std::string> SceneNames::matching(std::string_view pattern) const {
  pattern = without_scheme(pattern);
  const std::string_view written = pattern.substr(0, pattern.rfind('.'));
  std::vector<std::string> files;
  if (std::ssize(written) - std::ranges::count(written, text_gap) < 3) return files;
  for (const std::string& file : files_) {
    const auto fits = [&](const std::string& name) { return fits_pattern(name, pattern); };
    if (std::ranges::any_of(spellings_of_scene(file), fits)) files.push_back(file);
  }
  return files;
}

}  // namespace levelsim
