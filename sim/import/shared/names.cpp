#include "sim/import/shared/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text_file.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {
namespace {

enum class Letter : std::uint8_t { gap, digit, upper, lower };

// A byte of any script but Latin counts as a small letter.
Letter kind_of(char letter) {
  if (letter >= '0' && letter <= '9') return Letter::digit;
  if (letter >= 'A' && letter <= 'Z') return Letter::upper;
  const bool is_lower = (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
  return is_lower ? Letter::lower : Letter::gap;
}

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

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const Letter kind = kind_of(name[at]), before = at == 0 ? Letter::gap : kind_of(name[at - 1]);
    if (kind == Letter::gap) continue;
    const bool leads_lower = at + 1 < name.size() && kind_of(name[at + 1]) == Letter::lower;
    const bool goes_on = kind == before ? kind != Letter::upper || !leads_lower
                                        : kind == Letter::lower && before == Letter::upper;
    if (!goes_on) words.emplace_back();
    words.back() += in_lower_case(name.substr(at, 1));
  }
  return words;
}

bool holds_name(std::string_view text, std::string_view name) {
  const auto continues_a_name = [&](std::size_t at) {
    return at < text.size() && (kind_of(text[at]) != Letter::gap || text[at] == '_' || text[at] == '-');
  };
  for (std::size_t at = text.find(name); !name.empty() && at != text.npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !continues_a_name(at - 1)) && !continues_a_name(at + name.size())) return true;
  }
  return false;
}

bool names_a_player(std::string_view name) {
  constexpr auto qualifiers = std::to_array<std::string_view>(
      {"start", "starting", "spawn",  "spawner",   "spawnpoint", "point", "position",
       "pos",   "location", "marker", "character", "controller", "main",  "local",
       "the",   "one",      "obj",    "entity",    "prefab",     "info",  "d"});
  std::string rest;
  for (const std::string& word : words_of(name)) {
    if (kind_of(word.front()) != Letter::digit && std::ranges::count(qualifiers, word) == 0) rest += word;
  }
  return rest == "player" || rest == "hero" || rest == "playerstart" || rest == "playerspawn";
}

bool names_a_screen(std::string_view name) {
  constexpr auto screens =
      std::to_array<std::string_view>({"menu", "mainmenu", "title", "splash", "credits", "loading",
                                       "gameover", "screen", "select", "selection"});
  const std::vector<std::string> words = words_of(name);
  return std::ranges::find_first_of(words, screens) != words.end() ||
         fmt::format("{}", fmt::join(words, "")).find("gameover") != std::string::npos;
}

bool may_name_a_scene(std::string_view property) {
  constexpr auto words =
      std::to_array<std::string_view>({"scene", "level", "room", "map", "area", "zone", "stage", "dest",
                                       "target", "next", "load", "warp", "stringargument"});
  const std::string lower = in_lower_case(property);
  return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != lower.npos; });
}

std::string first_few(std::span<const std::string> names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 3);
  const std::string rest = shown == names.size() ? "" : fmt::format(" and {} more", names.size() - shown);
  return fmt::format("{}{}", fmt::join(names.first(shown), ", "), rest);
}

}  // namespace levelsim
