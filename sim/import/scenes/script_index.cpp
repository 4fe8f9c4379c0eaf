#include "sim/import/scenes/script_index.h"

#include <algorithm>

#include "sim/base/files.h"
#include "sim/base/input_error.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

bool is_in_folder(const std::string& file, std::initializer_list<std::string_view> folders) {
  const std::string path = "/" + in_lower_case(file);
  return std::ranges::any_of(folders, [&](std::string_view folder) {
    return path.find("/" + std::string(folder) + "/") != path.npos;
  });
}

// Comments are often in a local encoding, which compilers accept and which has no bearing on the code.
std::string source_of(const std::string& file, const ProjectFolder& folder) {
  constexpr std::size_t most_bytes = 10'000'000;
  try {
    return folder.text_of(file);
  } catch (const InputError&) {
    return folder.head_of(file).empty() ? "" : read_file_bytes(folder.path_of(file), most_bytes);
  }
}

}  // namespace

ScriptIndex::ScriptIndex(const ProjectFolder& folder, std::span<const std::string> files) {
  for (const std::string& file : files) {
    if (is_in_folder(file, {"editor", "test", "tests"}) && has_ending(file, ".cs")) continue;
    const ScriptLanguage language =
        has_ending(file, ".cs") ? ScriptLanguage::csharp : ScriptLanguage::gdscript;
    const ScriptSummary& script = scripts_[file] = read_script(source_of(file, folder), language);
    habits_.replaces = habits_.replaces || script.replaces;
    habits_.adds = habits_.adds || script.adds;
    if (script.adds && script.cell_size) habits_.cell_size = script.cell_size;
    // A library that could be used for play over a network does not show that the game does so.
    if (!is_in_folder(file, {"addons", "plugins", "packages"}))
      habits_.is_networked = habits_.is_networked || script.is_networked;
    for (const ScriptText& text : script.texts) {
      if (!text.variable.empty() && text.function.empty()) constants_.emplace(text.variable, &text);
    }
  }
}

const ScriptSummary& ScriptIndex::of(const std::string& file) const {
  static const ScriptSummary none;
  const auto found = scripts_.find(file);
  return found == scripts_.end() ? none : found->second;
}

std::vector<ScriptText> ScriptIndex::texts_of(const ScriptSummary& script) const {
  std::vector<ScriptText> texts = script.texts;
  for (const auto& [member, function] : script.members) {
    // A name that several constants have, or a table of many texts, does not tell which is meant.
    const auto [first, last] = constants_.equal_range(member);
    if (first == last || std::next(first) != last) continue;
    texts.push_back({.text = first->second->text,
                     .function = function,
                     .loading = script.loading,
                     .is_about_scenes = first->second->is_about_scenes});
  }
  return texts;
}

std::vector<FileReferences::Mention> mentions_in(const ScriptText& text, const SceneNames& names) {
  const bool is_pattern = text.text.find(text_gap) != std::string::npos;
  std::vector<FileReferences::Mention> mentions;
  if (!text.is_about_scenes && !text.text.starts_with("res://") && !text.text.ends_with(".tscn"))
    return mentions;
  for (const std::string& file : is_pattern ? names.matching(text.text) : names.called(text.text))
    mentions.push_back({text.variable, file, text.loading, is_pattern, text.function});
  return mentions;
}

}  // namespace levelsim
