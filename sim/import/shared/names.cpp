#include "sim/import/shared/names.h"

#include <fmt/format.h>

#include <map>

#include <set>
#include "sim/base/text_file.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {
namespace {

std::string usable_name(const std::string& written) {
  const std::string name = as_valid_utf8(written);
  constexpr std::size_t longest = 200;
  std::string usable;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(name[at]) & 0xC0U) != 0x80;
    if (usable.size() >= longest && starts_character) break;
    const std::size_t control = control_length(std::string_view(name).substr(at));
    usable += control == 0 ? name[at] : '_';
    if (control == 2) ++at;
  }
  return usable.empty() || usable == "<<" ? "unnamed" : usable;
}

}  // namespace

std::vector<std::string> unique_names(std::vector<std::string> names) {
  for (std::string& name : names) name = usable_name(name);
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, int> uses;
  for (std::string& name : names) {
    int& number = uses[name];
    if (++number == 1) continue;
    while (!taken.insert(name + "_" + std::to_string(number)).second) ++number;
    name += "_" + std::to_string(number);
  }
  return names;
}

std::vector<std::string> names_after_files(std::span<const std::string> files) {
  std::map<std::string, int> uses;
  for (const std::string& file : files) ++uses[stem_of(file)];
  std::vector<std::string> names;
  for (const std::string& file : files) {
    const std::string stem = stem_of(file);
    names.push_back(uses[stem] == 1 ? stem : folder_of(file) + stem);
  }
  return unique_names(std::move(names));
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
