#include "sim/input/import/shared/names.h"

#include <fmt/format.h>

#include <map>

#include "sim/input/import/shared/project_folder.h"

namespace levelsim {

void name_after_sources(std::vector<ImportedScene>& scenes) {
  std::map<std::string, int> uses;
  for (const ImportedScene& scene : scenes) ++uses[stem_of(scene.source)];
  std::vector<std::string> names;
  for (const ImportedScene& scene : scenes) {
    const std::string stem = stem_of(scene.source);
    names.push_back(uses[stem] == 1 ? stem : folder_of(scene.source) + stem);
  }
  names = unique_names(std::move(names));
  for (std::size_t i = 0; i < scenes.size(); ++i) scenes[i].name = names[i];
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool names_a_player(std::string_view name) {
  const std::string lower = in_lower_case(name);
  return lower.starts_with("player") || lower.ends_with("player") || lower == "hero";
}

std::string first_few(std::span<const std::string> names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 3);
  const std::string rest = shown == names.size() ? "" : fmt::format(" and {} more", names.size() - shown);
  return fmt::format("{}{}", fmt::join(names.first(shown), ", "), rest);
}

}  // namespace levelsim
