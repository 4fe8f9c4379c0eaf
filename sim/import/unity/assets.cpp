#include "sim/import/unity/assets.h"

#include "sim/base/files.h"
#include "sim/base/text_file.h"
#include "sim/import/shared/names.h"
#include "sim/import/unity/binary.h"
#include "sim/import/unity/documents.h"

namespace levelsim::unity {
namespace {

bool is_one_of(std::string_view file, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(file, ending); });
}

bool may_name_a_scene(std::string_view property) {
  constexpr auto words =
      std::to_array<std::string_view>({"scene", "level", "room", "map", "area", "zone", "stage",
                                       "destination", "target", "next", "load", "stringargument"});
  const std::string lower = in_lower_case(property);
  return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != lower.npos; });
}

}  // namespace

AssetIndex::AssetIndex(const ProjectFolder& folder) : folder_(folder) {
  const auto is_imported = [](const std::string& below) { return !below.ends_with('~'); };
  for (const char* top : {"Assets", "Packages"}) {
    for (const std::string& file : folder.list(top, is_imported)) {
      if (has_ending(file, ".unity")) scenes_.push_back(file);
      if (!has_ending(file, ".meta")) continue;
      std::string head = folder.head_of(file);
      std::erase(head, '\0');  // of UTF-16
      if (const std::size_t at = head.find("guid:"); at != head.npos) {
        files_by_guid_.emplace(leading_guid(std::string_view(head).substr(at + 5)),
                               file.substr(0, file.rfind('.')));
      }
    }
  }
  files_by_guid_.erase("");
  for (const std::string& scene : scenes_) {
    const std::string path = scene.substr(0, scene.rfind('.'));
    for (const std::string& name : {scene, path, path.substr(path.find('/') + 1), stem_of(scene)}) {
      scenes_by_name_.emplace(name, scene);
    }
  }
}

const std::string& AssetIndex::file_of(std::string_view guid) const {
  static const std::string none;
  const auto found = files_by_guid_.find(guid);
  return found == files_by_guid_.end() ? none : found->second;
}

std::string AssetIndex::text_of(const std::string& file) const {
  const std::string head = folder_.head_of(file);
  if (is_binary_asset(head))
    return text_of_binary(read_file_bytes(folder_.path_of(file)), folder_.path_of(file));
  if (!is_text_asset(head) && head.find('\0') != head.npos) {
    throw InputError({folder_.path_of(file)},
                     "this is a binary file of an unknown version; set Asset Serialization to Force Text in "
                     "the project's Editor settings");
  }
  return folder_.text_of(file);
}

FileReferences AssetIndex::references_of(const std::string& file) const {
  FileReferences references;
  if (const std::string head = folder_.head_of(file); is_text_asset(head) || is_binary_asset(head)) {
    const std::string text = text_of(file);
    add_guids(text, references);
    add_scene_names(text, references);
  } else if (is_one_of(file, {".fbx", ".obj", ".blend", ".dae"})) {
    // A model's materials are assigned in its import settings.
    add_guids(folder_.text_of(file + ".meta"), references);
  }
  return references;
}

void AssetIndex::add_guids(std::string_view text, FileReferences& references) const {
  std::set<std::string_view> seen;
  // The second is an Addressables reference, which loads nothing by itself.
  for (const std::string_view key : {"guid:", "m_AssetGUID:"}) {
    for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
      const std::string& file = file_of(leading_guid(text.substr(at + key.size())));
      if (file.empty() || is_one_of(file, {".cs", ".dll"}) || !seen.insert(file).second) continue;
      if (has_ending(file, ".unity")) {
        references.mentions.push_back({"", file});
      } else if (key == "guid:") {
        references.uses.push_back(file);
      }
    }
  }
}

// Scripts keep a scene as its name or path: "nextScene: Cave", a list of such, or an instance's override.
void AssetIndex::add_scene_names(std::string_view text, FileReferences& references) const {
  std::string_view property;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(" -"), line.size()));
    if (const std::size_t colon = line.find(':'); colon != line.npos) {
      const std::string_view key = line.substr(0, colon);
      line.remove_prefix(std::min(colon + 2, line.size()));
      if (key != "value") property = key == "propertyPath" ? line : key;
      if (key == "propertyPath") continue;
    }
    if (line.empty() || line[0] == '{' || line.size() > 1000) continue;
    const bool is_quoted = line[0] == '"' || line[0] == '\'';
    if (is_quoted && !may_name_a_scene(property)) continue;
    const auto scene = is_quoted ? scenes_by_name_.find(scalar(line)) : scenes_by_name_.find(line);
    if (scene == scenes_by_name_.end()) continue;
    // A scene called "1" must not be linked by every flag.
    const bool is_number = line.find_first_not_of("0123456789") == line.npos;
    if (has_ending(line, ".unity") || (!is_number && may_name_a_scene(property))) {
      references.mentions.push_back({std::string(property), scene->second});
    }
  }
}

}  // namespace levelsim::unity
